-- What the test files share.
local M = { PATIENCE_MS = 30000 }

function M.wait_for(what, condition)
  assert(vim.wait(M.PATIENCE_MS, condition, 20), "timed out waiting for " .. what)
end

function M.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect({ actual = actual, expected = expected }))
end

function M.contains(text, part)
  assert(text:find(part, 1, true), vim.inspect({ text = text, lacks = part }))
end

function M.text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

function M.is_attached()
  return #vim.lsp.get_clients({ bufnr = 0, name = "brevity" }) > 0
end

function M.open(path)
  vim.cmd.edit({ path, bang = true })
  M.wait_for("the server to attach to " .. path, M.is_attached)
end

function M.hover_on(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "no " .. pattern)
  vim.lsp.buf.hover()
  M.wait_for("a hover", function()
    return vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)
  end)
  local window = vim.b.lsp_floating_preview
  local text = M.text_of(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

--- The messages that the user is shown while `action` runs. It is given the list as it grows.
function M.messages_of(action)
  local messages, notify = {}, vim.notify
  vim.notify = function(message)
    table.insert(messages, message)
  end
  local passed, cause = pcall(action, messages)
  vim.notify = notify
  assert(passed, cause)
  return messages
end

return M
