#pragma once

#include "core/runtime/game/game_machine.h"

namespace statewick {

/// Moves running machines to another version of their chart.
class ChartReload {
public:
    /// A copy of a chart's file has the same id, so the name counts too.
    static std::vector<GameMachine*> machinesOf(std::string_view id, std::string_view name);
    /// A failure changes nothing. Otherwise it returns what was dropped, each sentence once.
    static Result<Machine::Losses> move(const std::vector<GameMachine*>& machines,
                                        const std::shared_ptr<const Program>& newer);

private:
    /// What a machine will have.
    struct Plan {
        std::shared_ptr<const Program> program;
        std::vector<HostFunctions::Bound> functions;
        HostFunctions spare;
    };

    static Result<Plan> planFor(const GameMachine& machine, const std::shared_ptr<const Program>& newer);
    static void moveHooks(GameMachine& machine, const Definition& newer, Machine::Losses& losses);
};

} // namespace statewick
