local support = require("support")
local contains, equal = support.contains, support.equal

--- Runs the command, and returns the buffer of the desk.
local function status(command)
  support.messages_of(function()
    vim.cmd("silent " .. command)
    support.wait_for("the desk", function()
      return vim.bo.filetype == "brevity-status"
    end)
  end)
  return vim.api.nvim_get_current_buf()
end

local function wait_for_text(buffer, part)
  support.wait_for(part, function()
    return support.text_of(buffer):find(part, 1, true) ~= nil
  end)
end

local function open_row(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, "no " .. pattern)
  vim.cmd.normal(vim.keycode("<CR>"))
  support.wait_for("the thread", function()
    return vim.bo.filetype == "brevity"
  end)
  return vim.fn.getline(".")
end

local tests = {}

function tests.status_leads_with_what_waits_for_the_owner_and_the_next_merge()
  support.open("week.brv")
  status("BrevityStatus")
  equal(vim.fn.getline(3), "Waits for you")
  contains(vim.fn.getline(4), "does owner want gift cards refunded")
  local queue = vim.fn.search("^Merge queue$")
  contains(vim.fn.getline(queue + 1), "ready         #235")
  equal(vim.trim(vim.fn.getline(queue + 2)), "gh pr merge 235 --squash")
  equal(open_row("On hold: #234"), "HOLD #234 UNTIL the code is signed")
  vim.cmd("silent cfirst")
  contains(vim.fn.getline("."), "ASK1 does owner want gift cards")
end

function tests.each_section_of_the_status_is_a_fold()
  support.open("week.brv")
  status("BrevityStatus")
  equal(vim.fn.foldclosed(4), -1)
  vim.cmd("normal! 2zj")
  equal(vim.fn.getline("."), "Merge queue")
  vim.cmd("normal! zM")
  equal({ vim.fn.foldclosed(1), vim.fn.foldclosed(4) }, { -1, 3 })
  equal(vim.fn.foldclosedend(4), vim.fn.line(".") - 2)
end

function tests.status_follows_its_thread_and_says_when_it_has_stopped()
  support.open("week.brv")
  local thread = vim.api.nvim_get_current_buf()
  local buffer = status("BrevityStatus")
  local message = { "~~~ from=coord to=logs", "The owner merged the clock fix.", "MERGED #235 7e1f0a3b6" }
  vim.api.nvim_buf_set_lines(thread, -1, -1, false, message)
  wait_for_text(buffer, "stale         #237")
  vim.cmd.bwipeout({ thread, bang = true })
  wait_for_text(buffer, "It has stopped following")
end

function tests.status_follows_transcripts_and_leads_into_their_thread()
  vim.fn.mkdir("growing")
  vim.fn.writefile(vim.fn.readfile("transcripts/lead.jsonl"), "growing/lead.jsonl")
  local buffer = status("BrevityStatus growing")
  local input = { to = "dev", message = "One more thing.\nTELL owner «the plants are dry»" }
  local content = { { type = "tool_use", id = "late", name = "SendMessage", input = input } }
  local line =
    { type = "assistant", uuid = "late", timestamp = "2026-11-03T09:13:00Z", message = { content = content } }
  vim.fn.writefile({ vim.json.encode(line) }, "growing/lead.jsonl", "a")
  wait_for_text(buffer, "the plants are dry")
  support.messages_of(function()
    equal(open_row("the plants are dry"), "TELL owner «the plants are dry»")
  end)
  equal(vim.fn.bufname(), "brevity://transcript")
end

function tests.a_reply_is_drafted_and_shows_what_it_leaves_unanswered()
  support.open("day.brv")
  vim.cmd("silent BrevityReply")
  local draft = { "~~~ from=dev to=lead", "<write the main fact>.", "A1 <answer>" }
  equal({ vim.fn.getline(7, "$"), vim.fn.line(".") }, { draft, 8 })
  support.wait_for("the lens", function()
    local lenses = vim.fn.has("nvim-0.12") == 1 and vim.lsp.codelens.get({ bufnr = 0 }) or vim.lsp.codelens.get(0)
    return vim.inspect(lenses):find("Unanswered: question 1", 1, true) ~= nil
  end)
end

function tests.a_thread_shows_its_state_in_hovers_and_jumps_to_what_settled_a_request()
  support.open("day.brv")
  contains(support.hover_on("#221"), "head=d07c18e4f")
  contains(support.hover_on("^DO add a regression"), "Open: dev owes")
  vim.fn.search("^DO add the 06")
  vim.cmd.normal(vim.keycode("<C-]>"))
  contains(vim.fn.getline("."), "DONE add the 06:40 crossing")
  support.wait_for("both sides of the conflict", function()
    return #vim.diagnostic.get(0) == 2
  end)
  equal({ vim.diagnostic.get(0)[1].code, vim.diagnostic.get(0)[2].code }, { "conflict", "conflict" })
end

return tests
