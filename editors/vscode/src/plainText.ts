/** The server marks code as Markdown does. VS Code shows problems, titles and rows as plain text. */
export function withoutBackticks(text: string): string {
  return text.replace(/(?<!`)(`+)(?!`) ?(.+?) ?(?<!`)\1(?!`)/g, "“$2”");
}
