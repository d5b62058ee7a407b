-- Writes the stages of a frame as one Lua function. LuaJIT compiles a tree of closures badly.
-- Only the commonest operations are written out, and the function calls a closure for any other.
local CALL = require("statewick.callbacks").CALL
local lists = require("statewick.lists")
local selection = require("statewick.selection")
local values = require("statewick.values")

-- Lua limits a function's nesting, locals and constants.
local MOST_LEVELS = 24
local MOST_NODES = 150
local MOST_STAGES = 100

local INFIX = { eq = "==", ne = "~=", lt = "<", le = "<=", gt = ">", ge = ">=", ["and"] = "and", ["or"] = "or" }
local ARITHMETIC = { add = "+", sub = "-", mul = "*" }
local LUA_TYPES = { bool = "boolean", float = "number", string = "string" }

---In the function, `c` is the context, and `kept` has what the text does not spell out.
local PREAMBLE = ([[
local kept, meets_conditions, clamped, saturate, type = ...
local function noted(c, index)
    if c.recorder then c.recorder:callback(%d, index) end
    return c.host
end
local function checked(c, query, wanted, answer)
    if type(answer) == wanted and not (c.recorder or c.overrides) then return answer end
    return c:take_answer(query, answer)
end
return function(c)
local host, values = c.host, c.values
]]):format(CALL)

---@class statewick.FrameSource
---@field definition statewick.Definition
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

---@param tree any[]
---@param level integer
---@return string?
function Source:query(tree, level)
    local query = self.definition.host[tree[3] + 1]
    local returns, kept = query.returns, self:keep(query)
    if #query.params > 0 then
        return ("c:ask(%s, %s)"):format(kept, table.concat(self:operands(tree, 4, level), ", "))
    end
    local is_plain = LUA_TYPES[returns.type] and not (returns.min or returns.max or returns.enumeration)
    return ("(checked(c, %s, %q, (noted(c, %d)[%q](host)))%s)"):format(kept, is_plain and LUA_TYPES[returns.type] or "",
        query.index, query.name, returns.type == "float" and " * 1.0" or "")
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
    elseif name == "guard" then
        return self:node(definition.guards[tree[3] + 1].code.tree, result, level)
    elseif name == "query" then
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
    elseif name ~= "command" or #tree > MOST_LEVELS then
        return nil
    end
    -- A recording notes the call after its arguments' own.
    local command, given = definition.host[tree[2] + 1], self:operands(tree, 3, level)
    local names = table.concat(lists.map(given, function(_, position) return ", a" .. position end))
    return ("do local h%s = %s; noted(c, %d)[%q](h%s) end"):format(
        names, table.concat(lists.append({ "host" }, given), ", "), command.index, command.name, names)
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
---@param stages statewick.Stage[]
---@return false|fun(context: statewick.Context): statewick.Transition? It leaves its place in `context.stage`.
return function(definition, stages)
    if not load_text or #stages > MOST_STAGES then
        return false
    end
    local source = setmetatable({ definition = definition, kept = {}, nodes = 0 }, Source)
    local lines = lists.map(stages, function(stage, position)
        return ("c.stage = %d\n%s\n"):format(position, source:stage(stage))
    end)
    local chunk = assert(load_text(PREAMBLE .. table.concat(lines) .. "end", "=(a frame of a chart)"))
    return chunk(source.kept, selection.meets_conditions, values.clamped, values.saturate, type)
end
