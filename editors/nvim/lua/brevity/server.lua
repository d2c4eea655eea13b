-- Asks the server, from any buffer, whether or not a client is attached to it.
local M = {}

local PATIENCE_MS = 10000
local NO_ANSWER = "brevity-lsp did not answer. Run :checkhealth brevity"

--- Says what to do if the configured binary cannot be run.
---@return string?
function M.missing()
  local command = vim.lsp.config.brevity.cmd
  if type(command) == "table" and vim.fn.executable(command[1]) == 0 then
    return ("Cannot find %s. Install it on PATH: see :help brevity-install"):format(command[1])
  end
end

--- Starts a client for the folder, or reuses the one that it has.
---@param folder string
---@return vim.lsp.Client?
local function client_for(folder)
  local config = vim.tbl_extend("force", vim.deepcopy(vim.lsp.config.brevity), { root_dir = folder })
  local id = vim.lsp.start(config, { attach = false, silent = true })
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    vim.wait(PATIENCE_MS, function()
      return client.initialized or client.rpc.is_closing()
    end, 5)
    return client.initialized and client or nil
  end
end

--- The client of the current buffer's project, and the parameters that run a command there.
---@param command string
---@param argument table<string, any> `uri` defaults to the project's folder
---@return { client: vim.lsp.Client, params: lsp.ExecuteCommandParams }? call
---@return string? failure a sentence for the user
local function prepare(command, argument)
  local missing = M.missing()
  if missing then
    return nil, missing
  end
  local folder = require("brevity.attach").project(0)
  local client = client_for(folder)
  if not client then
    return nil, "brevity-lsp did not start. Run :checkhealth brevity"
  end
  local arguments = { vim.tbl_extend("keep", argument, { uri = vim.uri_from_fname(folder) }) }
  return { client = client, params = { command = command, arguments = arguments } }
end

--- Runs one of the server's commands in the current buffer's project, and waits for it.
---@param command string
---@param argument table<string, any>
---@return table? result
---@return string? failure a sentence for the user
function M.execute(command, argument)
  local call, failure = prepare(command, argument)
  if not call then
    return nil, failure
  end
  local reply = call.client:request_sync("workspace/executeCommand", call.params, PATIENCE_MS)
  if not reply then
    return nil, NO_ANSWER
  elseif reply.err then
    return nil, "brevity-lsp: " .. reply.err.message
  end
  return reply.result
end

--- The same for a slow command: it does not wait, and has no time limit.
---@param command string
---@param argument table<string, any>
---@param done fun(result: table?, failure: string?, client: vim.lsp.Client?)
function M.request(command, argument, done)
  local call, failure = prepare(command, argument)
  if not call then
    return done(nil, failure)
  end
  local is_sent = call.client:request("workspace/executeCommand", call.params, function(err, result)
    done(result, err and "brevity-lsp: " .. err.message, call.client)
  end)
  if not is_sent then
    done(nil, NO_ANSWER)
  end
end

--- Shows what a command left out, or why it failed.
---@param warnings string[]
function M.warn(warnings)
  if #warnings > 0 then
    vim.notify(table.concat(warnings, " "), vim.log.levels.WARN)
  end
end

return M
