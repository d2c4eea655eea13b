-- Follows the install lines of docs/neovim.md in a new home.
local support = require("support")

local repository = vim.fs.normalize(vim.fs.dirname(arg[0]) .. "/../../..")

local function block_with(text)
  local page = table.concat(vim.fn.readfile(repository .. "/docs/neovim.md"), "\n")
  for block in page:gmatch("```%l+\n(.-)```") do
    if block:find(text, 1, true) then
      return block
    end
  end
  error("docs/neovim.md has no block with " .. text)
end

local function run(home, folder, command)
  local result = vim.system(command, { cwd = folder, env = { HOME = home }, timeout = support.PATIENCE_MS }):wait()
  assert(result.code == 0, vim.inspect(result))
  return result.stdout
end

local function new_home()
  local home = vim.fn.tempname()
  vim.fn.mkdir(home .. "/.config/nvim/after/ftplugin", "p")
  return home
end

local function configure(home, path, text)
  vim.fn.writefile(vim.split(text, "\n"), home .. "/.config/nvim/" .. path)
end

--- Starts Neovim on a thread, as a user does, and returns what the commands write.
local function start(home, commands)
  local command = { vim.v.progpath, "--headless", "-n", "received.brv" }
  for _, line in ipairs(commands) do
    vim.list_extend(command, { "-c", line })
  end
  return run(home, nil, vim.list_extend(command, { "-c", "qall!" }))
end

local function check_plugin(home)
  local output = start(home, {
    "lua io.write(vim.b.current_syntax, ' ', vim.inspect(vim.lsp.is_enabled('brevity')))",
    "BrevityDecode",
    "lua io.write(unpack(vim.fn.getline(1, '$')))",
    "help brevity",
    "lua io.write(vim.fn.expand('%:t'))",
  })
  for _, part in ipairs({ "brevity true", "handlers/seats.rs", "brevity.txt" }) do
    support.contains(output, part)
  end
end

local tests = {}

function tests.it_installs_as_a_package()
  local home = new_home()
  run(home, repository, { "sh", "-ec", block_with("pack/brevity/start") })
  check_plugin(home)
end

if vim.fn.has("nvim-0.12") == 1 then
  function tests.it_installs_with_vim_pack()
    local home = new_home()
    local clone = home .. "/clone"
    vim.fn.mkdir(clone .. "/editors", "p")
    run(home, clone, { "cp", "-R", repository .. "/editors/nvim", "editors" })
    run(home, clone, { "sh", "-ec", "git init; git add .; git -c user.name=a -c user.email=a@example.com commit -m a" })
    configure(home, "init.lua", (block_with("vim.pack.add"):gsub("<URL>", { ["<URL>"] = "file://" .. clone })))
    check_plugin(home)
  end
end

return tests
