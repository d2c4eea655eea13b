-- A wrapped row hangs under its text.
vim.cmd("setlocal nonumber norelativenumber cursorline")
vim.bo.formatlistpat = [[^  .\{14} *]]

vim.b.undo_ftplugin = "setlocal number< relativenumber< cursorline< formatlistpat<"
