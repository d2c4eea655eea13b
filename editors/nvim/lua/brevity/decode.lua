-- :BrevityDecode
local M = {}

---@param command vim.api.keyset.create_user_command.command_args
---@return string? text
---@return string? failure
local function text_for(command)
  local register = vim.trim(command.args)
  local text, empty
  if register == "" then
    text = table.concat(vim.api.nvim_buf_get_lines(0, command.line1 - 1, command.line2, false), "\n")
    empty = "There is no text to decode"
  elseif command.range > 0 then
    return nil, "Give a range or a register, not both"
  elseif register:match('^[%w"*+.-]$') then
    -- As a list, since a NUL would turn a string into a blob.
    text = table.concat(vim.fn.getreg(register, 1, true), "\n")
    empty = ("Register %s is empty"):format(register)
  else
    return nil, ("%s is not a register. Try :BrevityDecode + for the clipboard"):format(register)
  end
  if not text:find("%S") then
    return nil, empty
  end
  return text
end

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local result
  local text, failure = text_for(command)
  if text then
    -- Markdown would show its backslashes in paths and quotes.
    result, failure = require("brevity.server").execute("brevity-lsp.decode", { text = text, format = "text" })
  end
  if not result then
    vim.notify(failure --[[@as string]], vim.log.levels.WARN)
    return
  end
  local page = {
    name = "plain-english",
    filetype = "brevity-english",
    content = result.content,
    warnings = result.warnings,
  }
  require("brevity.scratch").show(page, command.smods)
end

return M
