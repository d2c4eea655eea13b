-- Edits a committed dictionary.
local support = require("support")
local equal, wait_for = support.equal, support.wait_for

local plugin = vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0])))

local function new_repository()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder .. "/.brevity", "p")
  vim.fn.mkdir(folder .. "/src/cli", "p")
  vim.fn.writefile({ "R.ship = tag; publish" }, folder .. "/.brevity/DICT.md")
  vim.fn.writefile({}, folder .. "/src/cli/mod.rs")
  vim.fn.writefile({ "Please ship.", "DO R.ship" }, folder .. "/old.brv")
  for _, step in ipairs({ "init -q", "add -A", "commit -qm first" }) do
    local command = vim.split("git -c user.name=test -c user.email=test@example.invalid " .. step, " ")
    equal(vim.system(command, { cwd = folder }):wait().code, 0)
  end
  return folder
end

--- A script cannot pause in Insert mode, so the keys go to a second Neovim.
local function type_definitions(channel)
  local function run(code)
    return vim.rpcrequest(channel, "nvim_exec_lua", code, {})
  end
  local function press(keys)
    vim.rpcrequest(channel, "nvim_input", keys)
  end
  run([[vim.go.completeopt = "menuone,noinsert"; vim.cmd.edit(".brevity/DICT.md")]])
  wait_for("the server", function()
    return run([[return #vim.lsp.get_clients({ bufnr = 0 }) > 0]])
  end)
  run([[vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0, { autotrigger = true })]])
  local function has_menu()
    return run("return vim.fn.pumvisible() == 1")
  end
  press("oCLI = src/cli/mod.")
  wait_for("the file to be offered", has_menu)
  press("rs")
  vim.wait(500)
  press("<CR>cli/ = src/cli/<C-X><C-O>")
  wait_for("the folder's files", function()
    return run("return vim.fn.line('.') == 3") and has_menu()
  end)
  press("<CR>TOP = src<Esc>")
  wait_for("the keys to be read", function()
    return run("return vim.fn.mode()") == "n"
  end)
  return run("return vim.fn.getline(2, '$')")
end

local tests = {}

function tests.definitions_are_typed_with_enter()
  local command = { vim.v.progpath, "--clean", "--embed", "--headless", "-n", "--cmd", "set rtp^=" .. plugin }
  local channel = vim.fn.jobstart(command, { rpc = true, cwd = new_repository() })
  local passed, lines = pcall(type_definitions, channel)
  vim.fn.jobstop(channel)
  assert(passed, lines)
  equal(lines, { "CLI = src/cli/mod.rs", "cli/ = src/cli/", "TOP = src" })
end

function tests.renaming_a_changed_rule_leaves_its_name_and_text_to_old_messages()
  vim.fn.chdir(new_repository())
  support.open("old.brv")
  support.open(".brevity/DICT.md")
  vim.fn.setline(1, "R.ship = tag; announce")
  vim.lsp.buf.rename("R.release")
  wait_for("the rename", function()
    return vim.fn.line("$") > 1
  end)
  equal(
    support.text_of(0):gsub("%d+-%d+-%d+", "DATE"),
    "R.release = tag; announce\nR.ship = tag; publish (retired DATE: use R.release)"
  )
  equal(support.text_of(vim.fn.bufnr("old.brv")), "Please ship.\nDO R.ship")
end

return tests
