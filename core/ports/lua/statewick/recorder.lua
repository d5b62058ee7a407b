local INT_MAX = require("statewick.values").INT_MAX
local callbacks = require("statewick.callbacks")
local checkpoint = require("statewick.checkpoint")
local lists = require("statewick.lists")
local spellers = require("statewick.spellers")
local tapes = require("statewick.tape")
local words = require("statewick.scenario_words")

local CALL, ROOM = tapes.CALL, tapes.ROOM

---What a save counts for against the limit.
local LINES_OF_A_SAVE = 20

---@class statewick.Breakpoints
---@field chart any
---@field machine any Nil for any.
---@field states table<string, true>
---@field transitions table<string, true>
---@field events table<string, true>
---@field on_hit fun(context: statewick.Context)

---@alias statewick.Operands {count: integer, [integer]: any}

---Writes down what a machine is told, so that the same run can be played again as a scenario.
---A call's own line comes after the lines for what happened inside it, so it is written only when the next call
---comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
---@class statewick.Recorder
---@field context statewick.Context
---@field limit number
---@field is_kept boolean Whether the game asked for the recording, and not only the link.
---@field tape statewick.Tape
---@field reel statewick.Reel|false The tape's. False until the machine is first at rest.
---@field entries_at integer Where they begin on that reel, after its checkpoint.
---@field older statewick.Reel|false
---@field sent_reel statewick.Reel|false With `sent_length`, how far the link has read.
---@field sent_length integer
---@field moves integer
---@field breakpoints statewick.Breakpoints|false
---@field translations table<string, string>|false
---@field operands statewick.Operands Of the latest call, if that is a speller.
---@field is_lost boolean
---@field has_own_draw boolean
---@field faults {message: string, is_own: boolean}[]|false
---@field resumed "free"|"bound"|false While a task goes on from a yield: whether its next input can stand alone.
local Recorder = {}
Recorder.__index = Recorder

Recorder.USUAL_LIMIT = 10000

---The operands of the call that is being taken down.
---@type statewick.Operands
local given = { count = 0 }

---@type fun(lines: string[]): string
local function joined(lines)
    return #lines > 0 and table.concat(lines, "\n") .. "\n" or ""
end

---Begins to record a machine.
---@param context statewick.Context
---@param limit number
---@return statewick.Recorder
function Recorder.new(context, limit)
    local self = setmetatable({
        context = context, limit = limit, is_kept = false, tape = tapes.new(context), reel = false, older = false,
        entries_at = 0, sent_reel = false, sent_length = 0, moves = 0, breakpoints = false, translations = false,
        operands = { count = 0 }, is_lost = true, has_own_draw = false, faults = false, resumed = false,
    }, Recorder)
    context:set_recorder(self)
    if not context.is_in_call then
        self:settle()
    end
    return self
end

---@param limit number
function Recorder:keep(limit)
    self.tape[ROOM] = self.tape[ROOM] + (limit - self.limit) / 2
    self.limit, self.is_kept = limit, true
end

---Forgets the past, which another version of the chart would not play alike.
function Recorder:restart()
    self.tape, self.reel, self.older, self.sent_reel = tapes.new(self.context), false, false, false
    self.faults, self.is_lost = false, true
    self.context:set_recorder(self)
end

---The call in progress holds what a scenario cannot say.
function Recorder:lose()
    self.is_lost = true
    self.context:stir()
end

---@param holds any
function Recorder:lose_unless(holds)
    if not holds then
        self:lose()
    end
end

---Comes before an input takes effect.
---@param call statewick.Entry|false False if the game is only told something. A speller's operands are `given`.
function Recorder:input(call)
    if not self.context.is_in_call then
        self:settle()
        if self.tape[ROOM] <= 0 then
            self:begin_reel()
        end
        self:begin_call(call)
    elseif call and self.resumed then
        self:add_from_task(self:line_of(call, given))
    elseif call then
        self:add_inside(self:line_of(call, given))
    end
end

---@param milliseconds integer
function Recorder:wait(milliseconds)
    self:input(milliseconds)
    self:lose_unless(milliseconds <= INT_MAX)
end

---@param event statewick.Event
---@param params statewick.Value[]
---@param sender string|false
function Recorder:send(event, params, sender)
    local can_be_written = words.can_be_written(sender)
    given.count, given[1], given[2] = 2 + #event.params, event, sender
    for position = 1, #event.params do
        given[2 + position] = params[position]
        can_be_written = can_be_written and words.can_be_written(params[position])
    end
    self:input(spellers.send)
    self:lose_unless(can_be_written)
end

---@param verb "set"|"setup"
---@param variable statewick.Field
---@param value statewick.Value
function Recorder:write(verb, variable, value)
    given.count, given[1], given[2], given[3] = 3, verb, variable, value
    self:input(spellers.write)
    self:lose_unless(words.can_be_written(value))
end

---@param seed integer
function Recorder:seed(seed)
    given.count, given[1] = 1, seed
    self:input_between_calls(spellers.seed)
end

---@param save string
function Recorder:restore(save)
    -- Sound JSON has line ends only between its tokens.
    local line = "restore " .. save:gsub("^\239\187\191", ""):gsub("[\r\n]", "")
    self:input(line)
    self:lose_unless(words.can_be_written(line))
end

---For a line that no `during` can hold.
---@param call statewick.Entry
function Recorder:input_between_calls(call)
    self:input(call)
    self:lose_unless(not self.context.is_in_call)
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

---For a new answer that the tape could not take by itself.
---@param query statewick.Routine
---@param answer statewick.Value
function Recorder:answered(query, answer)
    local tape = self.tape
    local times, code = tapes.latest_callback(tape)
    if not (self:is_open() and words.can_be_written(answer) and (times == 1 or (times > 1 and tape[CALL]))) then
        self:lose()
    elseif times == 1 then
        tapes.add_stub(tape, query.index, answer)
    else
        tapes.add(tape, spellers.later_stub)
        tapes.put(tape, code)
        tapes.put(tape, times)
        tapes.put(tape, query)
        tapes.put(tape, answer)
    end
end

---@param drawn? integer|boolean What the game's dice gave.
function Recorder:drew(drawn)
    if drawn == nil then
        self.has_own_draw = true
        self.context:stir()
    else
        -- A roll is always for the very next draw.
        self:lose_unless(not self.has_own_draw)
        self:add_line("roll " .. words.value(drawn, type(drawn) == "number" and "int" or "bool"))
    end
end

---@param text string
---@param translation string
function Recorder:translated(text, translation)
    local translations = self.translations or {}
    self.translations = translations
    if (translations[text] or text) ~= translation then
        translations[text] = translation
        self:add_line("translate " .. words.quoted(text) .. " = " .. words.quoted(translation))
        self:lose_unless(words.can_be_written(text) and words.can_be_written(translation))
    end
end

---@param message string
---@param is_own boolean Whether the machine makes it again by itself when the call is replayed.
function Recorder:faulted(message, is_own)
    local faults = self.faults or {}
    self.faults = faults
    self.context:stir()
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
    self:lose()
end

---From inside a call it ends with that call, and expects nothing.
---@return string
function Recorder:text()
    local context = self.context
    if not context.is_in_call then
        self:settle()
    elseif not self.reel then
        return ""
    elseif self.is_lost then
        tapes.take_back(self.tape)
    end
    local tape = self.tape
    local variant, name, lines = context.machine.chart.variant_name, tostring(context.name), {}
    lines[#lines + 1] = variant ~= "" and "variant " .. words.name(variant) or nil
    lines[#lines + 1] = name ~= context.definition.name and "self " .. words.quoted(name) or nil
    self:spell(lines, self.older or self.reel --[[@as statewick.Reel]], 1)
    if tape[CALL] and not self.is_lost then
        lines[#lines + 1] = self:line_of(tape[CALL], self.operands)
    end
    return joined(lists.append(lines, context.is_in_call and self:fault_lines() or words.expectations(context)))
end

---What has been added since the last time; or else the whole. Only between calls.
---@return string text
---@return boolean is_whole
function Recorder:take_unsent()
    self:settle()
    local lines = self.sent_reel and self:spell({}, self.sent_reel, self.sent_length + 1)
    self.sent_reel = tapes.wind(self.tape)
    self.sent_length = self.sent_reel.length
    if not lines then
        return self:text(), true
    end
    return #lines > 0 and joined(lists.append(lines, words.expectations(self.context))) or "", false
end

function Recorder:drop_unsent()
    self.sent_reel = false
end

---Appends all the lines from a place on one of the two reels.
---@param lines string[]
---@param reel statewick.Reel
---@param first integer
---@return string[] lines
function Recorder:spell(lines, reel, first)
    local definition = self.context.definition
    tapes.spell(lines, definition, reel, first, reel.length)
    if reel ~= self.reel then
        return self:spell(lines, self.reel, self.entries_at)
    end
    tapes.spell_latest(lines, definition, self.tape)
    return lines
end

---@param call statewick.Entry
---@param operands statewick.Operands
---@return string
function Recorder:line_of(call, operands)
    return tapes.spell({}, self.context.definition, lists.append({ call }, operands, 1, operands.count), 1, 1)[1]
end

---Whether the call is not lost, as one is that alone would overfill the reel.
---@return boolean
function Recorder:is_open()
    self:lose_unless(self.tape[ROOM] >= -self.limit / 2 - callbacks.MOST)
    return not self.is_lost
end

---@param line string
function Recorder:add_line(line)
    if self:is_open() then
        tapes.add(self.tape, line)
    end
end

---@param line string
function Recorder:add_inside(line)
    local tape = self.tape
    local times, code = tapes.latest_callback(tape)
    self:lose_unless(times > 0 and tape[CALL])
    if not self.is_lost then
        self:add_line(callbacks.during(self.context.definition, code, times, line))
    end
end

---Makes it a call of its own, if the machine will take it in that order.
---@param line string
function Recorder:add_from_task(line)
    local verb = line:match("^%a+")
    if self.resumed == "bound" or verb == "step" or verb == "wait" or not self:is_open() then
        self:lose()
        return
    end
    self:settle()
    self:begin_call(line)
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
        if not fault.is_own or self.is_lost or not self.tape[CALL] then
            lines[#lines + 1] = "fault " .. words.quoted(fault.message)
        end
    end
    return lines
end

---@param call statewick.Entry|false
function Recorder:begin_call(call)
    self.tape[CALL] = call
    if type(call) == "function" then
        local operands = self.operands
        operands.count = given.count
        for position = 1, given.count do
            operands[position], given[position] = given[position], false
        end
    end
end

---Writes the latest call, which is over. The next frame cannot follow on from it then.
function Recorder:settle()
    local context, tape = self.context, self.tape
    if self.is_lost then
        self:stand_in()
    elseif tape[CALL] then
        tapes.add(tape, tape[CALL])
        for position = 1, type(tape[CALL]) == "function" and self.operands.count or 0 do
            tapes.put(tape, self.operands[position])
        end
    end
    if self.faults then
        for _, line in ipairs(self:fault_lines()) do
            tapes.add(tape, line)
        end
        self.faults = false
    end
    if self.moves ~= context.moves then
        self.moves = context.moves
        self:expect_states()
    end
    tapes.keep(tape)
    self.is_lost, self.has_own_draw = false, false
    context:stir()
end

function Recorder:expect_states()
    local active, tape = self.context.active, self.tape
    if active[1] then
        tapes.add(tape, spellers.states)
        for position = 2, #active do
            if active[position].is_leaf then
                tapes.put(tape, active[position])
            end
        end
        tapes.put(tape, false)
    end
end

---Puts a checkpoint where a call is left out.
function Recorder:stand_in()
    local tape = self.tape
    self.moves = self.context.moves
    if not self.reel then
        self:begin_reel()
    else
        tapes.take_back(tape)
        self:add_checkpoint()
        tape[ROOM] = tape[ROOM] - LINES_OF_A_SAVE
    end
end

function Recorder:begin_reel()
    local tape, reel = self.tape, self.older or { length = 0 }
    self.reel, self.older, self.sent_reel = reel, self.reel, self.sent_reel ~= reel and self.sent_reel
    tapes.change_reel(tape, reel)
    self:add_checkpoint()
    self.entries_at, tape[ROOM] = tapes.wind(tape).length + 1, self.limit / 2
    tapes.keep(tape)
end

---What follows a save must stand without what came before, so each answer and translation is told again.
function Recorder:add_checkpoint()
    local translations = self.translations or lists.NONE
    for text in pairs(translations) do
        translations[text] = ""
    end
    tapes.forget_answers(self.tape)
    checkpoint.add(self.tape, self.context)
end

return Recorder
