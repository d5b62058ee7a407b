-- Compiles the expressions that refer to a declaration, or take any number of operands.
local errors = require("statewick.errors")
local json = require("statewick.json")
local lists = require("statewick.lists")
local translated = require("statewick.translation")
local values = require("statewick.values")

---@alias statewick.Builder fun(compiler: statewick.Compiler, tree: any[]): statewick.Closure

---By operation. A tree is `{operation, type, index or literal, operands...}`.
---@type table<string, statewick.Builder>
local expressions = {}

function expressions.lit(compiler, tree)
    local value = values.from_json(tree[3], tree[2])
    compiler:demand(#tree == 3 and value ~= nil)
    return function() return value end
end

function expressions.var(compiler, tree)
    local variable, index = compiler:item_of("variables", tree[3])
    compiler:demand(#tree == 3 and variable.type == tree[2])
    return function(context) return context.values[index] end
end

function expressions.const(compiler, tree)
    local constant = compiler:item_of("constants", tree[3])
    local value = constant.value
    compiler:demand(#tree == 3 and constant.type == tree[2] and not json.is_list(value))
    return function() return value end
end

function expressions.item(compiler, tree)
    local constant = compiler:item_of("constants", tree[3])
    local list = constant.value
    compiler:demand(#tree == 4 and constant.type == tree[2] and json.is_list(list))
    local position = compiler:node(tree[4], "int")
    return function(context)
        local index = position(context)
        if index < 0 or index >= #list then
            errors.fail("index %d is outside the list %s, whose length is %d",
                index, errors.quote(constant.name), #list)
        end
        return list[index + 1]
    end
end

function expressions.param(compiler, tree)
    local param = compiler:item_of("params", tree[3])
    local name, stand_in = param.name, values.initial_of(param)
    compiler:demand(#tree == 3 and param.type == tree[2])
    return function(context)
        local position = context.event.positions[name]
        if position then
            return context.params[position]
        end
        return stand_in
    end
end

function expressions.count(compiler, tree)
    local value = compiler:item_of("constants", tree[3]).value
    local count = json.is_list(value) and #value or 1
    compiler:demand(#tree == 3 and tree[2] == "int")
    return function() return count end
end

function expressions.elapsed(compiler, tree)
    local state = compiler:item_of("states", tree[3])
    compiler:demand(#tree == 3 and tree[2] == "int")
    return function(context) return math.min(context:elapsed(state), values.INT_MAX) end
end

function expressions.translate(compiler, tree)
    compiler:demand(tree[2] == "string")
    local text, prefixes = compiler:node(tree[3], "string"), {}
    for position = 4, #tree do
        compiler:node(tree[position], "string")
        compiler:demand(tree[position][1] == "lit")
        table.insert(prefixes, tree[position][3])
    end
    table.insert(prefixes, "")
    return function(context) return translated(context, text(context), prefixes) end
end

expressions["in"] = function(compiler, tree)
    local state = compiler:item_of("states", tree[3])
    compiler:demand(#tree == 3 and tree[2] == "bool")
    return function(context) return lists.contains(context.active, state) end
end

function expressions.guard(compiler, tree)
    compiler:demand(#tree == 3 and tree[2] == "bool")
    return compiler:use(compiler:item_of("guards", tree[3]), "bool")
end

function expressions.query(compiler, tree)
    local query = compiler:item_of("host", tree[3])
    compiler:demand(query.returns and query.returns.type == tree[2])
    local arguments = compiler:arguments(tree, 4, #tree, query.params)
    return function(context) return context:ask(query, arguments(context)) end
end

---@type fun(join: fun(a: statewick.Closure, b: statewick.Closure): statewick.Closure): statewick.Builder
local function junction(join)
    return function(compiler, tree)
        compiler:demand(#tree >= 4 and tree[2] == "bool")
        local whole = compiler:node(tree[#tree], "bool")
        for position = #tree - 1, 3, -1 do
            whole = join(compiler:node(tree[position], "bool"), whole)
        end
        return whole
    end
end

expressions["and"] = junction(function(a, b) return function(context) return a(context) and b(context) end end)
expressions["or"] = junction(function(a, b) return function(context) return a(context) or b(context) end end)

return expressions
