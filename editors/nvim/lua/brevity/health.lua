-- :checkhealth brevity
local M = {}

local health = vim.health
local INSTALL = "In a clone of brevity-lsp, run `cargo install --locked --path .`, and put ~/.cargo/bin on PATH."

local function report_version()
  local command = vim.lsp.config.brevity.cmd
  if type(command) == "table" then
    local version = vim.system({ command[1], "--version" }, { text = true }):wait(5000)
    health.info(("%s is %s"):format(vim.fn.exepath(command[1]), vim.trim(version.stdout or "")))
  end
end

local function check_server()
  local server = require("brevity.server")
  local missing = server.missing()
  if missing then
    return health.error(missing, INSTALL)
  end
  report_version()
  local result, failure = server.execute("brevity-lsp.decode", { text = "", format = "text" })
  if not result then
    return health.error(failure --[[@as string]], { "See " .. vim.lsp.log.get_filename(), INSTALL })
  end
  health.ok("The server answers for " .. require("brevity.attach").project(0))
  for _, warning in ipairs(result.warnings) do
    health.warn(warning)
  end
end

function M.check()
  health.start("brevity")
  if vim.fn.has("nvim-0.11") == 0 then
    return health.error("brevity needs Neovim 0.11 or later")
  end
  if not vim.g.loaded_brevity then
    health.error("The plugin is on 'runtimepath' but was not loaded", "See :help brevity-install")
  end
  check_server()
  if vim.fn.has("clipboard") == 0 then
    health.info("There is no clipboard tool, so `:BrevityDecode +` has nothing to read. See :help clipboard")
  end
end

return M
