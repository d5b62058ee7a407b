-- Writes the stages of a frame as one Lua function. LuaJIT compiles a tree of closures badly.
-- Only the commonest operations are written out, and the function calls a closure for any other.
local callbacks = require("statewick.callbacks")
local lists = require("statewick.lists")
local selection = require("statewick.selection")
local tapes = require("statewick.tape")
local values = require("statewick.values")

-- Lua limits a function's nesting, locals and constants.
local MOST_LEVELS = 24
local MOST_NODES = 150
local MOST_STAGES = 100

local INFIX = { eq = "==", ne = "~=", lt = "<", le = "<=", gt = ">", ge = ">=", ["and"] = "and", ["or"] = "or" }
local ARITHMETIC = { add = "+", sub = "-", mul = "*" }

---In the function, `c` is the context, and `kept` has what the text does not spell out.
local PREAMBLE = [[
local kept, meets_conditions, clamped, saturate, noted, checked, recorded = ...
return function(c)
local host, values, tape = c.host, c.values, %s
]]

local CALL, convert, note_callback, take_answer = callbacks.CALL, values.convert, tapes.note_callback, tapes.take_answer

---Wraps the last argument of a call, since a recording notes that call after its arguments' own.
---@type fun(tape: statewick.Tape, index: integer, argument: any): any
local function noted(tape, index, argument)
    note_callback(tape, CALL, index)
    return argument
end

---For a query that may give any value of its type.
---@type fun(context: statewick.Context, index: integer, wanted: string, answer: any): any
local function checked(context, index, wanted, answer)
    local converted = convert(answer, wanted)
    if converted == nil then
        return context:take_answer(context.definition.host[index], answer)
    end
    return converted
end

---@type fun(context: statewick.Context, index: integer, wanted: string, answer: any, place: integer): any
local function recorded(context, index, wanted, answer, place)
    local converted, tape = convert(answer, wanted), context.tape
    if converted == nil then
        return context:take_answer(context.definition.host[index], answer)
    elseif tape and not take_answer(tape, index, place, converted) then
        context.recorder:answered(context.definition.host[index], converted)
    end
    return converted
end

---@class statewick.FrameSource
---@field definition statewick.Definition
---@field leaf statewick.State
---@field is_recorded boolean
---@field kept any[]
---@field nodes integer
local Source = {}
Source.__index = Source

---@param value any
---@return string
function Source:keep(value)
    self.kept[#self.kept + 1] = value
    return ("kept[%d]"):format(#self.kept)
end

---@param value statewick.Value
---@param value_type string
---@return string
function Source:literal(value, value_type)
    if value_type == "int" then
        return ("(%d)"):format(value)
    end
    return type(value) == "boolean" and tostring(value) or self:keep(value)
end

---@param tree any[]
---@param first integer
---@param level integer
---@return string[]
function Source:operands(tree, first, level)
    return lists.map(lists.append({}, tree, first), function(operand) return self:node(operand, operand[2], level) end)
end

---@param routine statewick.Routine
---@param operands string[]
---@return string
function Source:call(routine, operands)
    local given = lists.append({ "host" }, operands)
    if self.is_recorded then
        given[#given] = ("noted(tape, %d, %s)"):format(routine.index, given[#given])
    end
    return ("host[%q](%s)"):format(routine.name, table.concat(given, ", "))
end

---@param tree any[]
---@param level integer
---@return string
function Source:query(tree, level)
    local query = self.definition.host[tree[3] + 1]
    local returns, call = query.returns, self:call(query, self:operands(tree, 4, level))
    if returns.min or returns.max or returns.enumeration then
        return ("c:take_answer(%s, (%s))"):format(self:keep(query), call)
    elseif self.is_recorded then
        return ("recorded(c, %d, %q, %s, %d)"):format(query.index, returns.type, call, tapes.place_of(query))
    end
    return ("checked(c, %d, %q, (%s))"):format(query.index, returns.type, call)
end

---@param tree any[]
---@param level integer
---@return string?
function Source:expression(tree, level)
    local name, result, definition = tree[1], tree[2], self.definition
    if name == "lit" then
        return self:literal(values.from_json(tree[3], result), result)
    elseif name == "const" then
        return self:literal(definition.constants[tree[3] + 1].value, result)
    elseif name == "var" then
        return ("values[%d]"):format(tree[3] + 1)
    elseif name == "eventDt" then
        return "c.tick_length"
    elseif name == "in" then
        return tostring(definition.states[tree[3] + 1]:is_or_holds(self.leaf))
    elseif name == "guard" then
        return self:node(definition.guards[tree[3] + 1].code.tree, result, level)
    elseif name == "query" and #tree <= MOST_LEVELS then
        return self:query(tree, level)
    elseif name == "not" or name == "float" then
        return (name == "not" and "(not %s)" or "(%s * 1.0)"):format(self:operands(tree, 3, level)[1])
    end
    local sign = INFIX[name] or (result ~= "string" and ARITHMETIC[name])
    if not sign or #tree > MOST_LEVELS then
        return nil
    end
    local joined = table.concat(self:operands(tree, 3, level), " " .. sign .. " ")
    return (result == "int" and "saturate(%s)" or "(%s)"):format(joined)
end

---@param tree any[] Conditions and blocks in turn, and perhaps a last block.
---@param level integer
---@return string
function Source:branches(tree, level)
    local text = ""
    for position = 2, #tree - 1, 2 do
        text = text .. ("%s %s then\n%s\n"):format(position == 2 and "if" or "elseif",
            self:node(tree[position], "bool", level), self:node(tree[position + 1], nil, level))
    end
    return text .. (#tree % 2 == 0 and "else\n" .. self:node(tree[#tree], nil, level) or "") .. "\nend"
end

---@param tree any[]
---@param level integer
---@return string?
function Source:statement(tree, level)
    local name, definition = tree[1], self.definition
    if name == "block" and #tree <= MOST_NODES then
        local parts = lists.append({}, tree, 2)
        return table.concat(lists.map(parts, function(part) return self:node(part, nil, level) end), "\n")
    elseif name == "action" then
        return self:node(definition.actions[tree[2] + 1].code.tree, nil, level)
    elseif name == "assign" then
        local variable, value = definition.variables[tree[2] + 1], self:operands(tree, 3, level)[1]
        value = (variable.min or variable.max) and ("clamped(%s, %s)"):format(self:keep(variable), value) or value
        return ("values[%d] = %s"):format(tree[2] + 1, value)
    elseif name == "if" and #tree <= MOST_LEVELS then
        return self:branches(tree, level)
    elseif name ~= "command" or #tree > MOST_LEVELS then
        return nil
    end
    return self:call(definition.host[tree[2] + 1], self:operands(tree, 3, level)) .. ";"
end

---@param tree any[] It has been checked.
---@param wanted? string Nil for a statement.
---@param level integer
---@return string
function Source:node(tree, wanted, level)
    self.nodes = self.nodes + 1
    local write = self.nodes <= MOST_NODES and level < MOST_LEVELS and (wanted and self.expression or self.statement)
    return write and write(self, tree, level + 1)
        or self:keep(self.definition.compiler:compile({ text = "", tree = tree }, wanted).run) .. "(c)"
end

---@param stage statewick.Stage
---@return string
function Source:stage(stage)
    local transition = stage.transition
    if not transition then
        return self:node(stage.code.tree, nil, 0)
    end
    local kept = self:keep(transition)
    local conditions = transition.has_conditions and ("meets_conditions(c, %s) and "):format(kept) or ""
    local guard = stage.code and self:node(stage.code.tree, "bool", 0) or "true"
    return ("if %s%s then return %s end"):format(conditions, guard, kept)
end

-- Lua 5.1's `load` takes no text, and a sandbox may have neither.
local load_text = rawget(_G, "loadstring") or rawget(_G, "load")

---@param definition statewick.Definition
---@param leaf statewick.State
---@param stages statewick.Stage[]
---@param is_recorded boolean
---@return statewick.Stages? Not for a machine that has overrides.
return function(definition, leaf, stages, is_recorded)
    if not load_text or #stages > MOST_STAGES then
        return nil
    end
    local source = setmetatable({
        definition = definition, leaf = leaf, is_recorded = is_recorded, kept = {}, nodes = 0,
    }, Source)
    local lines = lists.map(stages, function(stage)
        return ("c.stage = %d\n%s\n"):format(stage.position, source:stage(stage))
    end)
    local text = PREAMBLE:format(is_recorded and "c.tape" or "nil") .. table.concat(lines) .. "end"
    local chunk = assert(load_text(text, "=(a frame of a chart)"))
    return chunk(source.kept, selection.meets_conditions, values.clamped, values.saturate, noted, checked, recorded)
end
