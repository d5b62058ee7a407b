local INT_MAX = require("statewick.values").INT_MAX
local Tape = require("statewick.tape")
local callbacks = require("statewick.callbacks")
local json = require("statewick.json")
local lists = require("statewick.lists")
local mended = require("statewick.unicode").mended
local save_of = require("statewick.saving")
local words = require("statewick.scenario_words")

---What a save counts for against the limit.
local LINES_OF_A_SAVE = 20

---@class statewick.Breakpoints
---@field chart any
---@field machine any Nil for any.
---@field states table<string, true>
---@field transitions table<string, true>
---@field events table<string, true>
---@field on_hit fun(context: statewick.Context)

---What a recorder needs less often than in every frame.
---@class statewick.RecorderShelf
---@field is_kept? boolean Whether the game asked for the recording, and not only the link.
---@field older? statewick.Tape
---@field tapes integer How many have been begun.
---@field sent? {tape: integer, length: integer} How far the link has read.
---@field translations? table<string, string>

---Writes down what a machine is told, so that the same run can be played again as a scenario.
---A call's own line comes after the lines for what happened inside it, so it is written only when the next call
---comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
---@class statewick.Recorder
---@field context statewick.Context
---@field number integer Its machine's.
---@field limit number
---@field tape statewick.Tape|false False until the machine is first at rest.
---@field moves integer
---@field breakpoints statewick.Breakpoints|false
---@field shelf statewick.RecorderShelf
---@field call string|integer|false The latest call's line, or the length of a wait.
---@field is_lost boolean
---@field has_own_draw boolean
---@field first_callback integer The count of all callbacks when that call began.
---@field latest_callback integer
---@field faults {message: string, is_own: boolean}[]|false
---@field resumed "free"|"bound"|false While a task goes on from a yield: whether its next input can stand alone.
local Recorder = {}
Recorder.__index = Recorder

Recorder.USUAL_LIMIT = 10000

---@type fun(lines: string[]): string
local function joined(lines)
    return #lines > 0 and table.concat(lines, "\n") .. "\n" or ""
end

---@type fun(call: string|integer): string
local function line_of(call)
    return type(call) == "string" and call or words.wait_line(call --[[@as integer]])
end

---@param context statewick.Context
---@param limit number
---@return statewick.Recorder
function Recorder.new(context, limit)
    local self = setmetatable({
        context = context, number = context.number, limit = limit, tape = false, moves = 0, breakpoints = false,
        shelf = { tapes = 0 }, call = false, is_lost = true, has_own_draw = false, first_callback = 0,
        latest_callback = -1, faults = false, resumed = false,
    }, Recorder)
    if not context.scheduler.is_in_call then
        self:settle()
    end
    return self
end

---Forgets the past, which another version of the chart would not play alike.
function Recorder:restart()
    self.tape, self.faults, self.is_lost, self.shelf.older, self.shelf.sent = false, false, true, nil, nil
end

---The call in progress holds what a scenario cannot say.
function Recorder:lose()
    self.is_lost = true
end

---Comes before an input takes effect.
---@param call string|integer|false A line, the length of a wait, or false if the game is only told something.
function Recorder:input(call)
    if not self.context.scheduler.is_in_call then
        if 2 * self:settle().lines >= self.limit then
            self:begin_tape()
        end
        self.call = call
    elseif call and self.resumed then
        self:add_from_task(line_of(call))
    elseif call then
        self:add_inside(line_of(call))
    end
end

---@param milliseconds integer
function Recorder:wait(milliseconds)
    self:input(milliseconds)
    if milliseconds > INT_MAX then
        self.is_lost = true
    end
end

---@param line string
---@param given any[] The values that it spells.
function Recorder:input_with(line, given)
    self:input(line)
    self.is_lost = self.is_lost or not lists.all(given, words.can_be_written)
end

---For a line that no `during` can hold.
---@param line string
function Recorder:input_between_calls(line)
    self:input(line)
    self.is_lost = self.is_lost or self.context.scheduler.is_in_call
end

---Comes before the game is called.
---@param kind integer One of `callbacks`.
---@param subject integer The index of a host function or of a state, or else 0.
function Recorder:callback(kind, subject)
    self.latest_callback = callbacks.note(self.number, kind, subject)
end

---Comes before a task goes on from a yield. No scenario can name that moment. But the machine has nothing left to
---do then, so what the task tells it is mostly the same as a call that follows the advance.
function Recorder:begin_resuming()
    local waiting, is_free = self.context.scheduler.deferred_calls, true
    for position = 1, #waiting do
        is_free = is_free and waiting[position].resumes_a_task == true
    end
    self.resumed = is_free and "free" or "bound"
end

function Recorder:end_resuming()
    self.resumed = false
end

---@param query statewick.Routine
---@param answer statewick.Value
function Recorder:answered(query, answer)
    local tape = self:open_tape()
    if not (tape and tape:is_news(query.index, answer)) then
        return
    elseif not words.can_be_written(answer) then
        self.is_lost = true
    elseif callbacks.times(self.number, self.latest_callback, self.first_callback) == 1 then
        tape:add_stub(query.index, answer)
    else
        self:add_inside(words.stub_line(query, answer))
    end
end

---@param given? integer|boolean What the game's dice gave.
function Recorder:drew(given)
    if given == nil then
        self.has_own_draw = true
    else
        -- A roll is always for the very next draw.
        self.is_lost = self.is_lost or self.has_own_draw
        self:add_line("roll " .. words.value(given, type(given) == "number" and "int" or "bool"))
    end
end

---@param text string
---@param translation string
function Recorder:translated(text, translation)
    local translations = self.shelf.translations or {}
    self.shelf.translations = translations
    if (translations[text] or text) ~= translation then
        translations[text] = translation
        self:add_line("translate " .. words.quoted(text) .. " = " .. words.quoted(translation))
        self.is_lost = self.is_lost or not (words.can_be_written(text) and words.can_be_written(translation))
    end
end

---@param message string
---@param is_own boolean Whether the machine makes it again by itself when the call is replayed.
function Recorder:faulted(message, is_own)
    local faults = self.faults or {}
    self.faults = faults
    if #faults < callbacks.MOST then
        faults[#faults + 1] = { message = message, is_own = is_own }
    end
end

---@param kind "states"|"transitions"|"events"
---@param subject string
function Recorder:passed(kind, subject)
    local breakpoints = self.breakpoints
    if breakpoints and breakpoints[kind][subject] then
        breakpoints.on_hit(self.context)
    end
end

---Has the next lines begin with a save, for an editor that has parted from the machine.
function Recorder:resync()
    self:input(false)
    self.is_lost = true
end

---From inside a call it ends with that call, and expects nothing.
---@return string
function Recorder:text()
    local is_at_rest = not self.context.scheduler.is_in_call
    local tape, older = is_at_rest and self:settle() or self.tape, self.shelf.older
    if not tape then
        return ""
    elseif self.is_lost then
        tape:take_back()
    end
    local lines = { (older or tape).opening }
    if older then
        older:spell(lines)
    end
    tape:spell(lines)
    if self.call and not self.is_lost then
        lines[#lines + 1] = line_of(self.call --[[@as string|integer]])
    end
    return joined(lists.append(lines, is_at_rest and words.expectations(self.context) or self:fault_lines()))
end

---What has been added since the last time; or else the whole. Only between calls.
---@return string text
---@return boolean is_whole
function Recorder:take_unsent()
    local tape, shelf, lines = self:settle(), self.shelf, {}
    local sent = shelf.sent
    shelf.sent = { tape = shelf.tapes, length = tape.length }
    if sent and sent.tape == shelf.tapes then
        tape:spell(lines, sent.length)
    elseif sent and sent.tape == shelf.tapes - 1 then
        shelf.older:spell(lines, sent.length)
        tape:spell(lines)
    else
        return self:text(), true
    end
    return #lines > 0 and joined(lists.append(lines, words.expectations(self.context))) or "", false
end

function Recorder:drop_unsent()
    self.shelf.sent = nil
end

---The tape, unless the call is lost, as one is that alone would overfill it.
---@return statewick.Tape|false
function Recorder:open_tape()
    local tape = not self.is_lost and self.tape
    if tape and tape.lines > self.limit + callbacks.MOST then
        self.is_lost = true
        return false
    end
    return tape
end

---@param line string
function Recorder:add_line(line)
    local tape = self:open_tape()
    if tape then
        tape:add(line)
    end
end

---@param line string
function Recorder:add_inside(line)
    local times = callbacks.times(self.number, self.latest_callback, self.first_callback)
    self.is_lost = self.is_lost or times == 0 or not self.call
    if not self.is_lost then
        local name = callbacks.name(self.context.definition, self.latest_callback)
        self:add_line("during " .. name .. (times > 1 and (" %d"):format(times) or "") .. ": " .. line)
    end
end

---Makes it a call of its own, if the machine will take it in that order.
---@param line string
function Recorder:add_from_task(line)
    local verb = line:match("^%a+")
    if self.resumed == "bound" or verb == "step" or verb == "wait" or not self:open_tape() then
        self.is_lost = true
        return
    end
    self:settle()
    self.call = line
    -- An event waits until the task yields, and a call of its own would not.
    if verb ~= "set" and not self.context.definition.is_stepped then
        self.resumed = "bound"
    end
end

---For the faults that a replay would not make by itself.
---@return string[]
function Recorder:fault_lines()
    local lines = {}
    for _, fault in ipairs(self.faults or lists.NONE) do
        if not fault.is_own or self.is_lost or not self.call then
            lines[#lines + 1] = "fault " .. words.quoted(fault.message)
        end
    end
    return lines
end

---Writes the latest call, which is over.
---@return statewick.Tape
function Recorder:settle()
    local context, call = self.context, self.call
    local tape = self.tape --[[@as statewick.Tape]]
    if self.is_lost then
        tape = self:stand_in()
    elseif call then
        tape:add(call)
    end
    if self.faults then
        for _, line in ipairs(self:fault_lines()) do
            tape:add(line)
        end
        self.faults = false
    end
    if self.moves ~= context.moves then
        self.moves = context.moves
        if context.status ~= "not started" then
            tape:add(words.states_line(context))
        end
    end
    tape:keep()
    self.call, self.is_lost, self.has_own_draw, self.first_callback = false, false, false, callbacks.count
    return tape
end

---Puts a checkpoint where a call is left out.
---@return statewick.Tape
function Recorder:stand_in()
    local tape = self.tape
    self.moves = self.context.moves
    if not tape then
        tape = self:begin_tape()
        -- Machines that begin together must not all save in the same frame ever after.
        tape.lines = math.floor(self.limit * (self.number % 64) / 256)
        return tape
    end
    tape:take_back()
    tape:forget_answers()
    tape:add(self:checkpoint_line())
    tape.lines = tape.lines + LINES_OF_A_SAVE
    return tape
end

---@return statewick.Tape
function Recorder:begin_tape()
    local context, shelf = self.context, self.shelf
    local variant, name = context.machine.chart.variant_name, tostring(context.name)
    local opening = (variant ~= "" and "variant " .. words.name(variant) .. "\n" or "")
        .. (name ~= context.definition.name and "self " .. words.quoted(name) .. "\n" or "") .. self:checkpoint_line()
    local tape = Tape.new(opening, context.definition.host, shelf.older)
    self.tape, shelf.older, shelf.tapes = tape, self.tape or nil, shelf.tapes + 1
    return tape
end

---What follows a save must stand without what came before, so each translation is told again.
---@return string
function Recorder:checkpoint_line()
    local translations = self.shelf.translations or lists.NONE
    for text in pairs(translations) do
        translations[text] = ""
    end
    return "checkpoint " .. mended(json.encode(save_of(self.context)))
end

return Recorder
