-- :BrevityStatus
local M = {}

local desk, log, server = require("brevity.desk"), require("brevity.log"), require("brevity.server")

-- The pause between two looks. A look costs little unless something has changed.
local FOLLOW_MS = 2000

---@class brevity.View
---@field buffer integer that shows the desk
---@field thread integer the buffer that its rows lead into
---@field transcripts? table the argument that names them, if the thread came from any
---@field last table the server's last result
---@field rows brevity.Row[]
---@field client vim.lsp.Client? the one that gave the first result

---@type brevity.View?
local current

---@param view { thread: integer, transcripts: table?, client: vim.lsp.Client? }
---@param stamp string?
---@param done fun(result: table?, failure: string?, client: vim.lsp.Client?)
local function ask(view, stamp, done)
  -- A server that has stopped is started again only by the user.
  if view.client and view.client:is_stopped() then
    return done(nil, "brevity-lsp is not running")
  end
  local messages = view.transcripts
  if not messages and not vim.api.nvim_buf_is_loaded(view.thread) then
    return done(nil, "its thread is closed")
  end
  messages = messages or { text = table.concat(vim.api.nvim_buf_get_lines(view.thread, 0, -1, false), "\n") }
  server.request("brevity-lsp.status", vim.tbl_extend("force", messages, { format = "desk", stamp = stamp }), done)
end

---@param view brevity.View
---@param failure string?
local function draw(view, failure)
  local warnings = { failure and ("It has stopped following, so this may be out of date (%s)."):format(failure) }
  local rows = desk.rows(view.last.content, vim.list_extend(warnings, view.last.warnings))
  if not vim.deep_equal(rows, view.rows) then
    view.rows = rows
    desk.draw(view.buffer, rows)
  end
end

---@param view brevity.View
---@return boolean
local function is_shown(view)
  return view == current and vim.api.nvim_buf_is_loaded(view.buffer)
end

---@param view brevity.View
local function follow(view)
  vim.defer_fn(function()
    if not is_shown(view) then
      return
    end
    -- The desk's buffer knows its project, and the current one may not.
    vim.api.nvim_buf_call(view.buffer, function()
      ask(view, view.last.stamp, function(result, failure)
        if is_shown(view) then
          view.last = result or view.last
          draw(view, failure)
          follow(view)
        end
      end)
    end)
  end, FOLLOW_MS)
end

---@param buffer integer
---@param line integer
local function go_to(buffer, line)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    vim.cmd.sbuffer(buffer)
  else
    vim.api.nvim_set_current_win(window)
  end
  vim.fn.cursor(line, 1)
end

--- Transcripts are read again first, since the desk may have lines that their thread lacks.
---@param view brevity.View
local function open_row(view)
  local line = view.rows[vim.fn.line(".")].line
  if line and view.transcripts then
    log.open(view.transcripts, {}, function(thread)
      go_to(thread, line)
    end)
  elseif line and vim.api.nvim_buf_is_valid(view.thread) then
    go_to(view.thread, line)
  end
end

---@param view brevity.View
local function fill_quickfix(view)
  local items = {}
  for _, row in ipairs(view.rows) do
    if row.line then
      table.insert(items, { bufnr = view.thread, lnum = row.line, text = vim.trim(desk.text_of(row)) })
    end
  end
  vim.fn.setqflist({}, " ", { title = ":BrevityStatus", items = items })
end

---@param thread integer
---@param transcripts table?
---@param modifiers vim.api.keyset.parse_cmd.mods
local function show(thread, transcripts, modifiers)
  local project = require("brevity.attach").project(thread)
  ask({ thread = thread, transcripts = transcripts }, nil, function(result, failure, client)
    if not result or not vim.api.nvim_buf_is_valid(thread) then
      return server.warn({ failure })
    end
    require("brevity.scratch").show({ name = "status", filetype = "brevity-status", content = "" }, modifiers)
    local buffer = vim.api.nvim_get_current_buf()
    local view =
      { buffer = buffer, thread = thread, transcripts = transcripts, last = result, rows = {}, client = client }
    current, vim.b[buffer].brevity_project = view, project
    vim.keymap.set("n", "<CR>", function()
      open_row(view)
    end, { buffer = buffer, desc = "Go to the message" })
    draw(view)
    fill_quickfix(view)
    follow(view)
  end)
end

--- Outside a thread, or with paths, it first opens the transcripts as :BrevityLog does.
---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  if #command.fargs == 0 and vim.bo.filetype == "brevity" then
    return show(vim.api.nvim_get_current_buf(), vim.b.brevity_transcripts, command.smods)
  end
  local transcripts = log.argument_for(command.fargs)
  log.open(transcripts, command.smods, function(thread)
    show(thread, transcripts, command.smods)
  end)
end

return M
