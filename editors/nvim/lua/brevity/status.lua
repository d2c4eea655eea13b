-- :BrevityStatus
local M = {}

---@class brevity.Statement
---@field line integer
---@field text string

--- JSON's null is `vim.NIL`, which counts as true.
---@param value any
---@param default string
---@return string
local function text_or(value, default)
  return type(value) == "string" and value or default
end

---@param status table as `status --format json` prints it
---@param buffer integer
---@return vim.quickfix.entry[]
local function entries_of(status, buffer)
  local entries = {}
  ---@param statement brevity.Statement
  ---@param text string
  ---@param type? string
  local function add(statement, text, type)
    table.insert(entries, { bufnr = buffer, lnum = statement.line, text = text, type = type })
  end
  for _, conflict in ipairs(status.conflicts) do
    for _, statement in ipairs(conflict.statements) do
      add(statement, ("%s: %s (%s)"):format(conflict.kind, statement.text, conflict.message), "W")
    end
  end
  for _, item in ipairs(status.open) do
    add(item, ("%s owes the %s: %s"):format(text_or(item.owed_by, "someone"), item.kind, item.text))
  end
  for _, request in ipairs(status.pull_requests) do
    add(request.reported, ("#%d as last reported: %s"):format(request.number, request.summary))
  end
  return entries
end

---@param buffer integer
local function list(buffer)
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
  require("brevity.server").request("brevity-lsp.status", { text = text }, function(result, failure)
    local warnings = result and result.warnings or { failure }
    if result and vim.api.nvim_buf_is_valid(buffer) then
      local entries = entries_of(result.content, buffer)
      vim.fn.setqflist({}, " ", { title = ":BrevityStatus", items = entries })
      if #entries > 0 then
        vim.cmd("botright copen")
      else
        table.insert(warnings, 1, "Nothing is owed or in conflict in this thread.")
      end
    end
    require("brevity.server").warn(warnings)
  end)
end

--- Outside a thread, or with paths, it first opens the transcripts as :BrevityLog does.
---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  if #command.fargs == 0 and vim.bo.filetype == "brevity" then
    list(vim.api.nvim_get_current_buf())
  else
    require("brevity.log").run(command, list)
  end
end

return M
