local support = require("support")
local contains, equal, hover_on, text_of = support.contains, support.equal, support.hover_on, support.text_of

local NAME = "brevity://transcript"
local SEATS = "services/booking/src/handlers/seats.rs"

vim.env.CLAUDE_CONFIG_DIR = vim.fn.tempname()

--- Runs the command, and returns the messages shown until the thread opens.
local function log(command)
  return support.messages_of(function()
    vim.cmd("silent " .. command)
    support.wait_for("the thread", function()
      return vim.fn.bufname() == NAME
    end)
  end)
end

local function refusal(command)
  local messages = support.messages_of(function(shown)
    vim.cmd("silent " .. command)
    support.wait_for("a message", function()
      return #shown > 0
    end)
  end)
  equal({ #messages, vim.fn.winnr("$") }, { 1, 1 })
  return messages[1]
end

local tests = {}

function tests.transcripts_open_as_a_read_only_thread_with_hovers()
  log("BrevityLog transcripts")
  equal({ vim.bo.filetype, vim.bo.buftype, vim.bo.modifiable, vim.bo.modeline }, { "brevity", "nofile", false, false })
  contains(hover_on([[H\.seats]]), SEATS)
  contains(hover_on("^A1 no"), "refunds also affected")
end

function tests.an_answer_in_a_transcript_jumps_to_its_question()
  log("BrevityLog transcripts")
  vim.fn.search("^A1 no")
  vim.cmd.normal(vim.keycode("<C-]>"))
  equal({ vim.fn.bufname(), vim.fn.getline(".") }, { NAME, "ASK1 refunds also affected?" })
end

function tests.warnings_are_notified_and_stay_out_of_the_thread()
  local messages = log("BrevityLog transcripts/lead.jsonl")
  equal(#messages, 1)
  contains(messages[1], "1 failed send")
  equal(text_of(0):find("failed send"), nil)
end

function tests.the_editor_does_not_wait_for_a_transcript()
  support.messages_of(function()
    vim.cmd("silent BrevityLog transcripts/dev.jsonl")
    equal(vim.fn.bufname(), "")
    support.wait_for("the thread", support.is_attached)
  end)
end

function tests.transcript_paths_are_completed_and_may_have_spaces_or_wildcards()
  equal(vim.fn.getcompletion("BrevityLog transcripts/l", "cmdline"), { "transcripts/lead.jsonl" })
  vim.uv.fs_copyfile("transcripts/qa.jsonl", "../q a.jsonl")
  log([[BrevityLog ~/q\ a.jsonl transcripts/d*.jsonl]])
  contains(text_of(0), "DO retest #205")
  contains(text_of(0), "A1 no")
end

function tests.the_current_transcript_is_the_default()
  vim.cmd.edit("transcripts/qa.jsonl")
  log("BrevityLog")
  contains(text_of(0), "DO retest #205")
  equal(text_of(0):find("A1 no"), nil)
end

function tests.otherwise_the_projects_transcripts_are_found()
  contains(refusal("BrevityLog"), "no transcripts")
  local folder = vim.fs.joinpath(vim.env.CLAUDE_CONFIG_DIR, "projects", (vim.fn.getcwd():gsub("%W", "-")))
  vim.fn.mkdir(folder, "p")
  vim.uv.fs_copyfile("transcripts/dev.jsonl", folder .. "/dev.jsonl")
  log("BrevityLog")
  contains(text_of(0), "A1 no")
end

function tests.a_second_projects_transcript_is_read_with_its_own_dictionary()
  log("BrevityLog transcripts/dev.jsonl")
  vim.fn.mkdir("../tram/.brevity", "p")
  vim.fn.writefile({ "fx/ = fix/tram-" }, "../tram/.brevity/DICT.md")
  vim.cmd("wincmd p | edit ../tram/notes.txt")
  log("BrevityLog transcripts/dev.jsonl")
  equal(#vim.lsp.get_clients({ bufnr = 0 }), 1)
  contains(hover_on("fx/double"), "fix/tram-double-booking")
  vim.cmd("BrevityDecode")
  contains(text_of(0), "fix/tram-double-booking")
end

function tests.a_transcript_that_cannot_be_shown_gets_one_message()
  contains(refusal("BrevityLog absent.jsonl"), "absent.jsonl")
  vim.fn.writefile({}, "../empty.jsonl")
  contains(refusal("BrevityLog ../empty.jsonl"), "No messages")
  vim.lsp.config("brevity", { cmd = { "./absent" } })
  contains(refusal("BrevityLog transcripts"), ":help brevity-install")
end

return tests
