local errors = require("statewick.errors")
local expressions = require("statewick.expressions")
local json = require("statewick.json")
local lists = require("statewick.lists")
local operations = require("statewick.operations")
local statements = require("statewick.statements")
local values = require("statewick.values")

local MOST_LEVELS = 1024
local MOST_OPERATIONS = 1000000

---@alias statewick.Compiled {run: statewick.Closure, height: integer, size: integer}

---Turns the trees of an export into closures, and checks every index and type on the way.
---Wherever a type is wanted, nil stands for a statement.
---@class statewick.Compiler
---@field definition statewick.Definition
---@field named table<table, statewick.Compiled|false> False while it is being compiled.
---@field text string
---@field depth integer
---@field deepest integer
---@field size integer
local Compiler = {}
Compiler.__index = Compiler

---The type of a state's task, whose closure gives the arguments.
Compiler.TASK = "task"

---@param definition statewick.Definition
---@return statewick.Compiler
function Compiler.new(definition)
    return setmetatable({ definition = definition, named = {}, text = "", depth = 0, deepest = 0, size = 0 }, Compiler)
end

---@param code {text: string, tree: any}
---@param wanted? string
---@return statewick.Compiled
function Compiler:compile(code, wanted)
    local text, deepest, size = self.text, self.deepest, self.size
    self.text, self.deepest, self.size = code.text, self.depth, 0
    local run = self:node(code.tree, wanted)
    local compiled = { run = run, height = self.deepest - self.depth, size = self.size }
    self.text, self.deepest, self.size = text, deepest, size
    return compiled
end

---@param named {name: string, code: any} A guard or an action.
---@param wanted? string
---@return statewick.Compiled
function Compiler:compile_named(named, wanted)
    local compiled = self.named[named]
    if not compiled then
        errors.demand(compiled == nil, "%s uses itself, directly or through others", named.name)
        self.named[named] = false
        compiled = self:compile(named.code, wanted)
        self.named[named] = compiled
    end
    return compiled
end

---@param holds any
function Compiler:demand(holds)
    errors.demand(holds, "the tree of %s is wrong", self.text)
end

---@param list string The name of a list of the definition.
---@param index any From 0.
---@return any item
---@return integer position From 1.
function Compiler:item_of(list, index)
    local items = self.definition[list]
    self:demand(values.whole(index, 0, #items - 1))
    return items[index + 1], math.floor(index) + 1
end

---@param height integer
---@param size integer
function Compiler:count(height, size)
    self.deepest, self.size = math.max(self.deepest, self.depth + height), self.size + size
    errors.demand(self.deepest <= MOST_LEVELS and self.size <= MOST_OPERATIONS,
        "some code is past the limit of 1,024 levels or 1,000,000 operations")
end

---@param tree any
---@param wanted? string
---@return statewick.Closure
function Compiler:node(tree, wanted)
    local is_task = wanted == Compiler.TASK
    self:demand(json.is_list(tree) and type(tree[1]) == "string" and (not wanted or is_task or tree[2] == wanted))
    local build = is_task and self.task or wanted and (expressions[tree[1]] or self.operation) or statements[tree[1]]
    self:demand(build)
    self:count(1, 1)
    self.depth = self.depth + 1
    local run = build(self, tree)
    self.depth = self.depth - 1
    return run
end

---@param tree any
---@return string
function Compiler:type_of(tree)
    self:demand(json.is_list(tree) and values.WITH_ARTICLE[tree[2]])
    return tree[2]
end

---@param tree any[]
---@return statewick.Closure
function Compiler:operation(tree)
    local signature, operands = { tree[1], tree[2] }, {}
    for position = 3, #tree do
        signature[position] = self:type_of(tree[position])
        operands[position - 2] = self:node(tree[position], signature[position])
    end
    local key = table.concat(signature, " ")
    local make, by_literal = operations[key], operations[key .. " literal"]
    self:demand(make and not tree[1]:find(" "))
    if by_literal and tree[4][1] == "lit" then
        return by_literal(operands[1], values.from_json(tree[4][3], "int"))
    end
    return make(lists.unpack(operands))
end

---@param tree any[]
---@return statewick.Closure
function Compiler:task(tree)
    local routine = self:item_of("host", tree[2])
    self:demand(tree[1] == "command" and routine.task and not routine.returns)
    local arguments = self:arguments(tree, 3, #tree, routine.params)
    return function(context) return { arguments(context) } end
end

---@param tree any[]
---@param first integer
---@param last integer
---@param fields statewick.Field[]
---@return fun(context: statewick.Context): ... Gives the values of that stretch of the tree, with no list to hold them.
function Compiler:arguments(tree, first, last, fields)
    self:demand(last - first + 1 == #fields)
    local operands = lists.map(fields, function(field, at) return self:node(tree[first + at - 1], field.type) end)
    local all = function(_) end
    for position = #operands, 1, -1 do
        local operand, rest = operands[position], all
        all = function(context) return operand(context), rest(context) end
    end
    return all
end

---@param named {name: string, code: any}
---@param wanted? string
---@return statewick.Closure
function Compiler:use(named, wanted)
    local compiled = self:compile_named(named, wanted)
    self:count(compiled.height, compiled.size)
    return compiled.run
end

return Compiler
