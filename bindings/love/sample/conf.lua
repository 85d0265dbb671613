function love.conf(config)
  config.window.title = "acc in LÖVE"
  config.window.width, config.window.height = 800, 600
  config.modules.audio = false
end
