---@type vim.lsp.Config
return {
  cmd = { "brevity-lsp" },
  filetypes = { "brevity", "markdown" },
  root_dir = function(buffer, start)
    local root = require("brevity.attach").root(buffer)
    if root then
      start(root)
    end
  end,
}
