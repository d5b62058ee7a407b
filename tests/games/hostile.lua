local bindings = require("hostile_bindings")
local statewick = require("statewick")

for _, group in ipairs({ bindings.states, bindings.events, bindings.variables, bindings.enums.Host_2 }) do
    for _, text in pairs(group) do
        print((text:gsub(".", function(byte)
            return ("%02x"):format(byte:byte())
        end)))
    end
end

local function same(_, value)
    return value
end

local host = { new = same, ["function"] = same }
host.class = function(_, first, second)
    return first - second
end
host["Größe"] = function(_, size)
    return size * 2
end
host.delete = function(_, flag)
    return not flag
end
host["end"] = function(_, text)
    print(text)
end
host.enum = function(_, given)
    return given == bindings.enums.Host_2.PI and "idle" or given
end
host.await = function(_, given)
    print(given)
end
host.End = function()
    print("over")
end

local chart = assert(statewick.load(assert(io.open("hostile.json", "rb")):read("*a")))
assert(statewick.machine(chart, host)):start()
