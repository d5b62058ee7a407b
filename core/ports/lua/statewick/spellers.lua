-- Spell the lines that are too common to be written out as they happen.
local callbacks = require("statewick.callbacks")
local words = require("statewick.scenario_words")

---@type table<string, statewick.Speller>
local spellers = {}

---Takes the event, the sender and each param.
function spellers.send(take)
    local event, sender, params = take(), take(), {}
    for position = 1, #event.params do
        params[position] = take()
    end
    return words.send_line(event, params, sender)
end

---Takes "set" or "setup", the variable and the value.
function spellers.write(take)
    local verb, variable, value = take(), take(), take()
    return verb .. " " .. words.name(variable.name) .. " = " .. words.value(value, variable.type)
end

---Takes the seed.
function spellers.seed(take)
    return ("seed %d"):format(take())
end

---For a query that has changed its answer within a call. Takes the callback, its count, the query and the answer.
function spellers.later_stub(take, definition)
    return callbacks.during(definition, take(), take(), words.stub_line(take(), take()))
end

---Takes each active leaf, and then false.
function spellers.states(take)
    local leaves, leaf = {}, take()
    while leaf do
        leaves[#leaves + 1], leaf = leaf, take()
    end
    return words.states_line(leaves)
end

return spellers
