// These come first for their macros.
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>

#include "hostile_bindings.h"

#include <statewick/game_machine.h>

namespace chart = the_2nd_try_chart;

class Game : public chart::Host {
    std::int32_t class_(std::int32_t first, std::int32_t second) override { return first - second; }
    std::string new_(std::string_view text) override { return std::string(text); }
    double grosse(double size) override { return size * 2; }
    statewick::Value function_(const statewick::Value& agent) override { return agent; }
    bool delete_(bool flag) override { return !flag; }
    void end_(std::string_view text) override { std::cout << text << '\n'; }
    chart::Host_2 enum_(chart::Host_2 given) override {
        return given == chart::Host_2::kPi ? chart::toHost_2("idle") : given;
    }
    void await_(chart::Host_2 given, statewick::Task /*task*/) override {
        std::cout << valueOf(given).text() << '\n';
    }
    void end_2() override { std::cout << "over\n"; }
};

int main() {
    const std::string_view constants[] = {
#include "constants.inc"
    };
    std::vector<std::string> texts(std::begin(constants), std::end(constants));
    for (int value = 0; value < 200; ++value) {
        texts.emplace_back(valueOf(static_cast<chart::Host_2>(value)).text());
    }
    for (const std::string& text : texts) {
        for (const unsigned char byte : text) {
            std::printf("%02x", byte);
        }
        std::printf("\n");
    }
    std::ostringstream bytes;
    bytes << std::ifstream("hostile.json", std::ios::binary).rdbuf();
    Game game;
    (*statewick::GameMachine::create(*statewick::loadProgram(bytes.str()), chart::functionsOf(game)))
        ->start();
}
