-- Backticks are hidden, and a wrapped row hangs under its text.
vim.cmd("setlocal conceallevel=2 concealcursor=nc nonumber norelativenumber")
vim.bo.formatlistpat = [[^\%(  \u\S* \+\|\s*\%(-\|\d\+\.\) \)]]

vim.b.undo_ftplugin = "setlocal conceallevel< concealcursor< number< relativenumber< formatlistpat<"
