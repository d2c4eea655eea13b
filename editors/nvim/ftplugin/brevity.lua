if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = true

-- A line break ends a statement, so long lines wrap only on the screen.
vim.cmd("setlocal textwidth=0 wrapmargin=0 wrap linebreak breakindent")
-- Someone else wrote a received message, so it must not be able to set options.
vim.bo.modeline = false
vim.opt_local.matchpairs:append("«:»")
-- `>` starts a line of prose, which is the nearest thing to a comment.
vim.bo.comments, vim.bo.commentstring = "n:>", "> %s"

vim.b.undo_ftplugin = "setlocal textwidth< wrapmargin< wrap< linebreak< breakindent< modeline< matchpairs< "
  .. "comments< commentstring<"

-- Neovim itself only logs a missing server.
local missing = vim.fn.has("nvim-0.11") == 1 and require("brevity.server").missing()
if missing then
  vim.notify_once(missing, vim.log.levels.WARN)
end
