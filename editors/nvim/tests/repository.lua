local support = require("support")
local contains, equal, hover_on = support.contains, support.equal, support.hover_on

local function git(...)
  local result = vim.system({ "git", "-c", "user.name=Ada", "-c", "user.email=ada@example.invalid", ... }):wait()
  assert(result.code == 0, result.stderr)
  return vim.trim(result.stdout)
end

local function commit(subject)
  git("add", "-A")
  git("commit", "-qm", subject)
  return git("rev-parse", "--short=9", "HEAD")
end

--- Opens a message in a new repository, whose branch changes two files. `HEAD` stands for its commit.
local function open_report(statement)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder .. "/.brevity", "p")
  vim.fn.mkdir(folder .. "/src")
  vim.fn.chdir(folder)
  vim.fn.writefile({ "base = main" }, ".brevity/DICT.md")
  git("init", "-qb", "main")
  commit("Start")
  git("switch", "-qc", "fix/seats")
  vim.fn.writefile({ "let free = 12;" }, "src/seats.rs")
  vim.fn.writefile({ "// vim: tabstop=3" }, "src/tabs.rs")
  local head = commit("Count the free seats")
  vim.fn.writefile({ "// A new first line.", "let free = 12;" }, "src/seats.rs")
  vim.fn.writefile({ "The seats are counted.", (statement:gsub("HEAD", head)) }, "report.brv")
  support.open("report.brv")
  return head
end

local function go_to_definition(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "no " .. pattern)
  vim.lsp.buf.definition()
  support.wait_for("the jump", function()
    return vim.fn.bufname() ~= "report.brv"
  end)
end

local tests = {}

function tests.a_commit_has_a_hover_and_opens_as_a_diff_that_sets_no_options()
  vim.go.modeline = true
  local head = open_report("DONE count in HEAD")
  contains(hover_on(head), "Count the free seats")
  go_to_definition(head)
  contains(support.text_of(0), "+let free = 12;")
  equal({ vim.bo.filetype, vim.bo.modifiable, vim.bo.tabstop }, { "diff", false, 8 })
end

function tests.a_line_is_shown_as_it_was_and_followed_to_where_it_is()
  open_report("WARN src/seats.rs:1 in HEAD miscounts")
  contains(hover_on("src/seats"), "1  let free = 12;")
  go_to_definition("src/seats")
  equal({ vim.fn.line("."), vim.fn.getline(".") }, { 2, "let free = 12;" })
end

function tests.a_fix_adds_the_file_that_only_left_out()
  open_report("FILES src/seats.rs ONLY; head=HEAD")
  support.wait_for("the false claim", function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 1
  end)
  local finding = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
  equal(finding.code, "false-claim")
  vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
  vim.lsp.buf.code_action({ apply = true, context = { only = { "quickfix" } } })
  support.wait_for("the fix", function()
    return #vim.diagnostic.get(0) == 0
  end)
  contains(vim.fn.getline(2), "src/tabs.rs")
end

return tests
