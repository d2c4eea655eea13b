if vim.g.loaded_brevity then
  return
end
vim.g.loaded_brevity = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("brevity needs Neovim 0.11 or later", vim.log.levels.WARN)
  return
end

vim.lsp.enable("brevity")
