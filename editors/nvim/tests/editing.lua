local support = require("support")
local contains, equal, is_attached = support.contains, support.equal, support.is_attached
local hover_on, open, wait_for = support.hover_on, support.open, support.wait_for

local function codes()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code
  end, vim.diagnostic.get(0))
end

local function lenses()
  vim.cmd.redraw()
  local titles = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })) do
    -- 0.11 draws a lens after its line, and 0.12 above it.
    for _, chunk in ipairs(mark[4].virt_text or vim.tbl_get(mark[4], "virt_lines", 1) or {}) do
      table.insert(titles, chunk[1])
    end
  end
  return table.concat(titles, "\n")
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
  local item = client:request_sync("textDocument/completion", place, support.PATIENCE_MS, buffer).result.items[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, client.offset_encoding)
  equal(vim.fn.getline(2), "DO R.rollout")
end

function tests.a_dictionary_stays_markdown_and_gains_the_server()
  open(".brevity/DICT.md")
  equal(vim.bo.filetype, "markdown")
  contains(hover_on([[srv/handlers]]), "services/booking/src/handlers/X.rs")
end

function tests.a_dictionary_shows_its_rent_and_follows_edits()
  local function rent()
    return lenses():match("[^\n]*tokens to load")
  end
  open(".brevity/DICT.md")
  wait_for("the rent", rent)
  local before = rent()
  vim.fn.append("$", "pier = the long wooden landing stage at the north end of the harbour")
  -- A script never returns to the main loop, which fires this.
  vim.cmd.doautocmd("TextChanged")
  wait_for("the new rent", function()
    return rent() and rent() ~= before
  end)
end

function tests.other_markdown_is_left_alone()
  open("received.brv")
  vim.fn.writefile({ "```brevity", "Outside the project.", "```" }, "../notes.md")
  for _, path in ipairs({ "../notes.md", "no-fence.md" }) do
    vim.cmd.edit(path)
    equal(vim.wait(300, is_attached), false)
  end
end

function tests.markdown_gains_the_server_with_its_first_fence()
  vim.cmd.edit("plan.md")
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "# Plan", "```brevity", "Please look.", "DO read LOG, R.nope", "```" })
  vim.cmd("silent write")
  wait_for("the finding", function()
    return #codes() == 1
  end)
  contains(hover_on("LOG"), "docs/CHANGELOG.md")
end

function tests.rename_reaches_the_dictionary_and_closed_threads()
  vim.fn.writefile({ "The tests pass.", "CHK itest: pass" }, "unsent.brv")
  open("received.brv")
  vim.fn.search("itest", "cw")
  vim.lsp.buf.rename("integ")
  wait_for("the rename", function()
    local unsent = vim.fn.bufnr("unsent.brv")
    return unsent > 0 and support.text_of(unsent):find("CHK integ:", 1, true)
  end)
  contains(support.text_of(0), "CHK itest on")
  contains(support.text_of(vim.fn.bufnr("DICT.md")), "- `integ` = `cargo test")
end

function tests.a_quick_fix_corrects_a_rule()
  open("draft.brv")
  vim.fn.search("R.rolout", "cw")
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == "Change to `R.rollout`"
    end,
  })
  wait_for("the fix", function()
    return vim.fn.getline(".") == "DO follow R.rollout on fx/winter-times"
  end)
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

function tests.a_thread_sets_no_options_and_its_lines_are_never_broken()
  vim.go.modeline, vim.go.textwidth = true, 20
  vim.fn.writefile({ "Please look.", "vim: tabstop=3" }, "modeline.brv")
  open("modeline.brv")
  equal({ vim.bo.tabstop, vim.bo.textwidth }, { 8, 0 })
  vim.bo.filetype = "text"
  equal(vim.bo.textwidth, 20)
  vim.go.textwidth = 0
end

return tests
