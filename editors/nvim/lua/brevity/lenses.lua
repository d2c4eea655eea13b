-- Shows a dictionary's rent, and what a draft leaves unanswered. Neovim asks for code lenses only when told to.
local M = {}

local group = vim.api.nvim_create_augroup("brevity.lenses", {})

---@param buffer integer
local function refresh(buffer)
  -- vim.lsp.codelens.refresh() would skip an edit made while the last request is under way.
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = buffer, name = "brevity" })) do
    local document = vim.lsp.util.make_text_document_params(buffer)
    client:request("textDocument/codeLens", { textDocument = document }, nil, buffer)
  end
end

---@param buffer integer one that the server has attached to
function M.enable(buffer)
  local is_dictionary = require("brevity.attach").is_dictionary(vim.api.nvim_buf_get_name(buffer))
  if not is_dictionary and vim.bo[buffer].filetype ~= "brevity" then
    return
  end
  if vim.fn.has("nvim-0.12") == 1 then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ "BufEnter", "InsertLeave", "TextChanged" }, {
    group = group,
    buffer = buffer,
    callback = function()
      refresh(buffer)
    end,
  })
  refresh(buffer)
end

return M
