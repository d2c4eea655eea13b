-- Decides which buffers the server is started for.
local M = {}

---@param path string
---@return string
local function real_path(path)
  return vim.uv.fs_realpath(path) or vim.fs.abspath(path)
end

---@param path string
---@return boolean
local function is_dictionary(path)
  local name = vim.fs.basename(path)
  local folder = vim.fs.basename(vim.fs.dirname(path))
  if name == "DICT.template.md" or (folder == ".brevity" and vim.startswith(name, "DICT.")) then
    return true
  end
  local delimiter = vim.fn.has("win32") == 1 and ";" or ":"
  return vim.iter(vim.split(vim.env.BREVITY_DICT or "", delimiter, { trimempty = true })):any(function(named)
    return real_path(named) == real_path(path)
  end)
end

--- The project that a buffer of any kind belongs to: its own, or else the working directory's.
---@param buffer integer
---@return string
function M.project(buffer)
  local folder = vim.fn.getcwd()
  return vim.fs.root(buffer, ".brevity") or vim.fs.root(folder, ".brevity") or folder
end

--- The workspace folder for a thread or dictionary, or nil for any other buffer.
---@param buffer integer
---@return string?
function M.root(buffer)
  if vim.bo[buffer].filetype == "brevity" or is_dictionary(vim.api.nvim_buf_get_name(buffer)) then
    return M.project(buffer)
  end
end

return M
