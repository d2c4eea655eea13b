vim.cmd("setlocal nonumber norelativenumber cursorline foldmethod=expr foldlevel=1")
vim.wo[0][0].foldexpr = "v:lua.require'brevity.desk'.fold_level(v:lnum)"
-- A wrapped row hangs under its text.
vim.bo.formatlistpat = [[^  .\{14} *]]

vim.b.undo_ftplugin = "setlocal number< relativenumber< cursorline< foldmethod< foldlevel< foldexpr< formatlistpat<"
