local support = require("support")
local contains, equal, text_of = support.contains, support.equal, support.text_of

local function health()
  vim.cmd("silent checkhealth brevity")
  support.wait_for("the report", function()
    return vim.bo.filetype == "checkhealth"
  end)
  return text_of(0)
end

local tests = {}

-- Plugin managers make no tags for a subfolder, so they are committed.
function tests.the_help_tags_are_current()
  local help = vim.api.nvim_get_runtime_file("doc/brevity.txt", false)[1]
  vim.fn.mkdir("doc", "p")
  vim.fn.writefile(vim.fn.readfile(help), "doc/brevity.txt")
  vim.cmd.helptags("doc")
  equal(vim.fn.readfile(vim.fs.dirname(help) .. "/tags"), vim.fn.readfile("doc/tags"))
end

function tests.every_link_in_the_help_leads_somewhere()
  vim.cmd.help("brevity")
  contains(vim.fn.bufname(), "brevity.txt")
  for tag in text_of(0):gmatch("|(%S+)|") do
    assert(#vim.fn.taglist("\\V\\^" .. tag .. "\\$") > 0, "no help for " .. tag)
  end
end

function tests.health_tries_the_server()
  local report = health()
  contains(report, "OK The server answers for " .. vim.fn.getcwd())
  equal(report:find("ERROR") or report:find("WARNING"), nil)
end

function tests.health_notes_a_missing_dictionary()
  vim.fn.chdir("..")
  assert(health():find("WARNING [^\n]*DICT%.md"), text_of(0))
end

function tests.health_says_how_to_install_a_missing_binary()
  vim.lsp.config("brevity", { cmd = { "./absent" } })
  contains(health(), "cargo install --locked")
end

return tests
