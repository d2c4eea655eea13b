-- :BrevityLog
local M = {}

-- CTRL-] refuses a buffer that is not on disk unless an autocommand claims its name.
vim.api.nvim_create_autocmd("BufReadCmd", {
  group = vim.api.nvim_create_augroup("brevity.log", {}),
  pattern = "brevity://transcript",
  callback = function()
    vim.notify("Run :BrevityLog to read the transcripts again")
  end,
})

---@param paths string[] files, folders or wildcards
---@return table argument of the server's command
function M.argument_for(paths)
  local current = vim.api.nvim_buf_get_name(0)
  if #paths == 0 and vim.endswith(current, ".jsonl") then
    paths = { current }
  elseif #paths == 0 then
    return { here = true }
  end
  local transcripts = {}
  for _, path in ipairs(paths) do
    local matches = vim.uv.fs_stat(path) and {} or vim.fn.glob(path, true, true)
    -- A path that matches nothing goes to the server too, which says what is wrong with it.
    for _, match in ipairs(#matches > 0 and matches or { path }) do
      table.insert(transcripts, vim.uri_from_fname(vim.fn.fnamemodify(match, ":p")))
    end
  end
  return { transcripts = transcripts }
end

---@param content string
---@param client vim.lsp.Client
---@param modifiers vim.api.keyset.parse_cmd.mods
local function show(content, client, modifiers)
  require("brevity.scratch").show({ name = "transcript", filetype = "brevity", content = content }, modifiers)
  local buffer = vim.api.nvim_get_current_buf()
  -- The buffer may last have held another project's thread.
  for _, other in ipairs(vim.lsp.get_clients({ bufnr = buffer, name = "brevity" })) do
    if other.id ~= client.id then
      vim.lsp.buf_detach_client(buffer, other.id)
    end
  end
  vim.b[buffer].brevity_project = client.root_dir
  -- Neovim attaches by itself only to files.
  vim.lsp.buf_attach_client(buffer, client.id)
end

---@param transcripts table argument of the server's command
---@param modifiers vim.api.keyset.parse_cmd.mods
---@param opened? fun(buffer: integer)
function M.open(transcripts, modifiers, opened)
  vim.api.nvim_echo({ { "Reading transcripts…" } }, false, {})
  require("brevity.server").request("brevity-lsp.log", transcripts, function(result, failure, client)
    vim.api.nvim_echo({ { "" } }, false, {})
    local warnings = result and result.warnings or { failure }
    if result and result.content == "" then
      table.insert(warnings, 1, "No messages between agents were found.")
    elseif result and client then
      show(result.content, client, modifiers)
      vim.b.brevity_transcripts = transcripts
      if opened then
        opened(vim.api.nvim_get_current_buf())
      end
    end
    require("brevity.server").warn(warnings)
  end)
end

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  M.open(M.argument_for(command.fargs), command.smods)
end

return M
