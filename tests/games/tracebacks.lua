-- An error in a game call, a hook or a task comes out with the stack that raised it.
local statewick = require("statewick")

local function stumble()
    error("a loose stone")
end

local function raised_by(action)
    local succeeded, message = pcall(action)
    local where = not succeeded and message:match("a loose stone\nstack traceback:.*'stumble'")
    print(where and select(2, message:gsub("stack traceback", "")) or message)
end

local function machine_of(file, failing)
    local host = setmetatable({}, { __index = function(_, name)
        return function()
            if name == failing then
                stumble()
            end
            return name == "distance" and 999
        end
    end })
    return assert(statewick.machine(assert(statewick.load(assert(io.open(file)):read("*a"))), host))
end

local enemy = machine_of("enemy.json", "wander")
enemy:start()
raised_by(function() enemy:advance(16) end)
enemy:on_enter("Alert", function() stumble() end)
raised_by(function() enemy:send("noise") end)
raised_by(function() machine_of("enemy.json", "anim"):start() end)
raised_by(function() machine_of("sentry.json", "walkTo"):start() end)
