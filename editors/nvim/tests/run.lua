-- Drives the plugin in a real Neovim, in a copy of the example project. `editors/test` runs it.
local PATIENCE_MS = 30000

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 20), "timed out waiting for " .. what)
end

local function equal(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect({ actual = actual, expected = expected }))
end

local function contains(text, part)
  assert(text:find(part, 1, true), vim.inspect({ text = text, lacks = part }))
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

local function is_attached()
  return #vim.lsp.get_clients({ bufnr = 0, name = "brevity" }) > 0
end

local function open(path)
  vim.cmd.edit({ path, bang = true })
  wait_for("the server to attach to " .. path, is_attached)
end

local function codes()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0))
end

local function hover_on(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "no " .. pattern)
  vim.lsp.buf.hover()
  wait_for("a hover", function()
    return vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)
  end)
  local window = vim.b.lsp_floating_preview
  local text = text_of(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

local tests = {}

function tests.hover_expands_an_alias()
  open("received.brv")
  contains(hover_on([[H\.seats]]), "services/booking/src/handlers/seats.rs")
end

function tests.a_draft_gets_diagnostics()
  open("draft.brv")
  wait_for("an undefined rule", function()
    return vim.list_contains(codes(), "undefined-rule")
  end)
end

function tests.completion_offers_a_rule()
  open("new.brv")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "Please deploy.", "DO R.ro" })
  local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 1, character = 7 } }
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ bufnr = buffer })[1]
  local item = client:request_sync("textDocument/completion", place, PATIENCE_MS, buffer).result.items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
  equal(vim.fn.getline(2), "DO R.rollout")
end

function tests.a_dictionary_stays_markdown_and_gains_the_server()
  open(".brevity/DICT.md")
  equal(vim.bo.filetype, "markdown")
  contains(hover_on([[srv/handlers]]), "services/booking/src/handlers/X.rs")
end

function tests.other_markdown_is_left_alone()
  open("received.brv")
  vim.cmd.edit("../notes.md")
  equal(vim.wait(300, is_attached), false)
end

function tests.a_change_on_disk_reaches_an_open_message()
  vim.fn.writefile({ "Please wait.", "DO R.fresh" }, "waiting.brv")
  open("waiting.brv")
  wait_for("the finding", function()
    return #codes() == 1
  end)
  vim.fn.writefile({ "R.fresh = one step" }, ".brevity/DICT.md", "a")
  wait_for("the finding to go", function()
    return #codes() == 0
  end)
end

local failures = 0
for name, test in vim.spairs(tests) do
  local passed, cause = xpcall(test, debug.traceback)
  io.write(passed and "ok   " or "FAIL ", name, "\n", passed and "" or cause .. "\n")
  failures = failures + (passed and 0 or 1)
  vim.cmd("silent! %bwipeout!")
end
os.exit(failures == 0 and 0 or 1)
