-- luacheck: globals love

---@param settings table
function love.conf(settings)
    settings.window.title, settings.window.width, settings.window.height = "Statewick sentry", 640, 400
    settings.modules.audio = false
end
