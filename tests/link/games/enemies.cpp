// The game of README.md.
#include "core/runtime/link/tcp_link.h"

#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

namespace {

std::unique_ptr<statewick::GameMachine> startEnemy(const std::shared_ptr<const statewick::Program>& program,
                                                   const std::string& name) {
    using Arguments = statewick::HostFunctions::Arguments;
    statewick::HostFunctions host;
    host.query("distance", [](Arguments) { return 999.0; });
    host.command("anim",
                 [name](Arguments given) { std::cout << name << " anim " << given[0].text() << std::endl; });
    for (const char* command : {"wander", "approach", "retreat", "strike", "despawn"}) {
        host.command(command, [](Arguments) {});
    }
    std::unique_ptr<statewick::GameMachine> machine =
        std::move(*statewick::GameMachine::create(program, host, name));
    machine->onEnter("Alert", [name](const auto&) { std::cout << name << " is alert" << std::endl; });
    machine->start();
    return machine;
}

} // namespace

int main() {
    statewick::TcpLink link(
        {.name = "Enemies",
         .port = static_cast<std::uint16_t>(std::stoi(std::getenv("STATEWICK_PORT"))),
         .token = std::getenv("STATEWICK_TOKEN"),
         .onPause = [](bool isPaused) { std::cout << (isPaused ? "paused" : "resumed") << std::endl; }});
    std::stringstream exportText;
    exportText << std::ifstream("enemy.json").rdbuf();
    const std::shared_ptr<const statewick::Program> program = *statewick::loadProgram(exportText.str());
    const std::unique_ptr<statewick::GameMachine> machines[] = {
        startEnemy(program, "e1"), startEnemy(program, "e2"), startEnemy(program, "e3")};
    for (std::int64_t frames = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(16))) {
        link.poll();
        if (link.isPaused()) {
            continue;
        }
        for (const auto& machine : machines) {
            machine->advance(16);
        }
        if (++frames % 10 == 0) {
            std::cout << "frame" << std::endl;
        }
    }
}
