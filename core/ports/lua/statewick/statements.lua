-- Compiles statements.
local envelopes = require("statewick.envelopes")
local json = require("statewick.json")
local values = require("statewick.values")

---By operation. A tree is `{operation, index or label, operands...}`.
---@type table<string, statewick.Builder>
local statements = {}

function statements.block(compiler, tree)
    local parts = {}
    for position = 2, #tree do
        parts[position - 1] = compiler:node(tree[position])
    end
    return #parts == 1 and parts[1] or function(context)
        for position = 1, #parts do
            parts[position](context)
        end
    end
end

function statements.assign(compiler, tree)
    local variable, index = compiler:item_of("variables", tree[2])
    compiler:demand(#tree == 3)
    local value = compiler:node(tree[3], variable.type)
    if variable.min or variable.max then
        return function(context) context.values[index] = values.clamped(variable, value(context)) end
    end
    return function(context) context.values[index] = value(context) end
end

function statements.command(compiler, tree)
    local command = compiler:item_of("host", tree[2])
    compiler:demand(not command.returns and not command.task)
    local arguments = compiler:arguments(tree, 3, #tree, command.params)
    return function(context) context:command(command, arguments(context)) end
end

function statements.action(compiler, tree)
    compiler:demand(#tree == 2)
    return compiler:use((compiler:item_of("actions", tree[2])))
end

function statements.raise(compiler, tree)
    local event = compiler:item_of("events", tree[2])
    local params = compiler:arguments(tree, 3, #tree, event.params)
    return function(context) context:raise(envelopes.with_params(event, context.name, params(context))) end
end

function statements.send(compiler, tree)
    local event, label = compiler:item_of("events", tree[2]), tree[3]
    compiler:demand(type(label) == "string")
    local params = compiler:arguments(tree, 4, #tree - 2, event.params)
    local function optional(operand, wanted)
        return operand == json.null and function() return nil end or compiler:node(operand, wanted)
    end
    local delay, recipient = optional(tree[#tree - 1], "int"), optional(tree[#tree], "agent")
    return function(context)
        local envelope = envelopes.with_params(event, context.name, params(context))
        context:send(envelope, label, delay(context), recipient(context))
    end
end

function statements.cancel(compiler, tree)
    compiler:demand(#tree == 2 and type(tree[2]) == "string")
    local label = tree[2]
    return function(context) context:cancel(label) end
end

function statements.log(compiler, tree)
    compiler:demand(#tree == 2)
    local value = compiler:node(tree[2], compiler:type_of(tree[2]))
    return function(context) context:log(value(context)) end
end

statements["if"] = function(compiler, tree)
    compiler:demand(#tree >= 3)
    local parts, last = {}, #tree - 1
    for position = 1, last do
        parts[position] = compiler:node(tree[position + 1], position % 2 == 1 and position < last and "bool" or nil)
    end
    return function(context)
        local position = 1
        while position < last and not parts[position](context) do
            position = position + 2
        end
        if position <= last then
            parts[math.min(position + 1, last)](context)
        end
    end
end

return statements
