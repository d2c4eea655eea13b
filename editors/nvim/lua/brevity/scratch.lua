-- Shows text from the server in a read-only split.
local M = {}

local namespace = vim.api.nvim_create_namespace("brevity.scratch")

---@class brevity.Page
---@field name string a page replaces the last one of the same name
---@field filetype string
---@field content string
---@field warnings? string[] shown below the content

---@param name string
---@return integer buffer
local function buffer_named(name)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_get_name(buffer) == name then
      return buffer
    end
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, name)
  return buffer
end

---@param buffer integer
---@param lines string[]
function M.set_lines(buffer, lines)
  vim.bo[buffer].readonly, vim.bo[buffer].modifiable = false, true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].readonly, vim.bo[buffer].modifiable = true, false
end

---@param buffer integer
---@param page brevity.Page
local function fill(buffer, page)
  local lines = vim.split(page.content, "\n", { trimempty = true })
  local content_rows = #lines
  for _, warning in ipairs(page.warnings or {}) do
    if #lines > 0 then
      table.insert(lines, "")
    end
    vim.list_extend(lines, vim.split("Warning: " .. warning, "\n"))
  end
  M.set_lines(buffer, lines)

  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  if #lines > content_rows then
    local mark = { end_row = #lines, hl_group = "WarningMsg", strict = false }
    vim.api.nvim_buf_set_extmark(buffer, namespace, content_rows, 0, mark)
  end
end

---@param page brevity.Page
---@param modifiers? vim.api.keyset.parse_cmd.mods such as `:vertical`
function M.show(page, modifiers)
  local buffer = buffer_named("brevity://" .. page.name)
  local options = vim.bo[buffer]
  options.buftype, options.bufhidden, options.swapfile = "nofile", "wipe", false
  -- Someone else wrote the text, so it must not be able to set options.
  options.modeline = false
  fill(buffer, page)

  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    vim.cmd.sbuffer({ buffer, mods = modifiers })
  else
    vim.api.nvim_set_current_win(window)
  end
  vim.cmd("setlocal wrap linebreak breakindent breakindentopt=list:-1 nolist nospell")
  options.formatlistpat = [[^\s*\(-\|\d\+\.\) ]]
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  vim.keymap.set("n", "q", "<Cmd>bwipeout<CR>", { buffer = buffer, nowait = true, desc = "Close" })
  options.filetype = page.filetype
end

return M
