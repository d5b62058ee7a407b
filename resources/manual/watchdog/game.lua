local statewick = require("statewick")

local file = assert(io.open("watchdog.json"))
local chart = assert(statewick.load(file:read("*a")))
file:close()

local host = {
    seesThief = function() return true end,
    bark = function() print("Woof!") end,
}

local dog = assert(statewick.machine(chart, host))
dog:on_enter("Eating", function() print("Crunch.") end)
dog:start()
dog:send("noise")
dog:send("bone")
