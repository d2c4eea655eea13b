-- :BrevityReply
local M = {}

--- Drafts in a new buffer. Unlike the code action, it works in a transcript's thread, which cannot be edited.
---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local server, project = require("brevity.server"), require("brevity.attach").project(0)
  local result, failure = server.execute("brevity-lsp.reply", { uri = vim.uri_from_bufnr(0), line = vim.fn.line(".") })
  if not result then
    return server.warn({ failure })
  end
  local draft = vim.fn.bufadd(vim.fn.tempname() .. ".brv")
  vim.b[draft].brevity_project = project
  vim.cmd.sbuffer({ draft, mods = command.smods })
  vim.api.nvim_buf_set_lines(draft, 0, -1, false, vim.split(result.content, "\n", { trimempty = true }))
  vim.bo[draft].buflisted = true
  vim.fn.cursor(vim.fn.line("$"), 1)
  vim.fn.search("\\V" .. result.blank, "bc")
end

return M
