local M = {}

--- With `noinsert`, a menu opens with its first item selected, and Enter takes that in place of a new line.
---@param buffer integer
function M.keep_enter_plain(buffer)
  local own = vim.bo[buffer].completeopt
  local options = own ~= "" and own or vim.go.completeopt
  if options:find("noinsert") then
    vim.bo[buffer].completeopt = options:gsub("noinsert", "noselect")
  end
end

return M
