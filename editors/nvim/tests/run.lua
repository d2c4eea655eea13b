-- Drives the plugin in a real Neovim, in a copy of the example project. `editors/test` runs it.
package.path = vim.fs.dirname(arg[0]) .. "/?.lua;" .. package.path
local support = require("support")
local project = vim.fn.getcwd()

local function reset()
  vim.cmd("silent! %bwipeout!")
  vim.fn.chdir(project)
  vim.lsp.config("brevity", { cmd = { "brevity-lsp" } })
  for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
  end
  support.wait_for("the servers to stop", function()
    return #vim.lsp.get_clients() == 0
  end)
end

local failures = 0
local files = { "editing", "dictionary", "decode", "log", "status", "repository", "colours", "manual", "install" }
for _, file in ipairs(files) do
  for name, test in vim.spairs(require(file)) do
    local passed, cause = xpcall(test, debug.traceback)
    io.write(passed and "ok   " or "FAIL ", name, "\n", passed and "" or cause .. "\n")
    failures = failures + (passed and 0 or 1)
    reset()
  end
end
os.exit(failures == 0 and 0 or 1)
