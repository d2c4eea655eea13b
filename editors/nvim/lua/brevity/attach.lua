-- Decides which buffers the server is started for.
local M = {}

---@param path string
---@return string
local function real_path(path)
  return vim.uv.fs_realpath(path) or vim.fs.abspath(path)
end

---@param path string
---@return boolean
function M.is_dictionary(path)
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
  local own = vim.b[buffer].brevity_project or vim.fs.root(buffer, ".brevity")
  return own or vim.fs.root(folder, ".brevity") or folder
end

---@param buffer integer
---@return boolean
local function has_fence(buffer)
  local opener = vim.regex([[\v\c^[ \t0-9.)*+-]*(`{3,}|\~{3,})\s*(brevity|brv)>]])
  return vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, -1, false)):any(function(line)
    return opener:match_str(line) ~= nil
  end)
end

--- The workspace folder for a thread, a dictionary, or a project's Markdown that holds a thread.
---@param buffer integer
---@return string? folder nil for any other buffer
function M.root(buffer)
  if vim.bo[buffer].filetype == "brevity" or M.is_dictionary(vim.api.nvim_buf_get_name(buffer)) then
    return M.project(buffer)
  end
  local project = vim.bo[buffer].buftype == "" and vim.fs.root(buffer, ".brevity")
  return project and has_fence(buffer) and project or nil
end

--- Attaches to Markdown that has gained its first fence since it was opened.
---@param buffer integer
function M.reconsider(buffer)
  local config = vim.lsp.config.brevity
  if vim.bo[buffer].filetype == "markdown" and #vim.lsp.get_clients({ bufnr = buffer, name = "brevity" }) == 0 then
    local root = M.root(buffer)
    if root and not require("brevity.server").missing() then
      vim.lsp.start(vim.tbl_extend("force", config, { root_dir = root }), { bufnr = buffer })
    end
  end
end

return M
