#include "core/check/machine_file.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/fuzz/readers.h"
#include "tests/link/both_ends.h"

namespace statewick::fuzz {
namespace {

const std::string& exportOfEnemy() {
    static const std::string text = writeEngineJson(
        required(loadMachineFile(STATEWICK_SOURCE_DIR "/tests/link/enemy.fsm.json"), "the chart opens")
            .definition.value_or(Definition()));
    return text;
}

} // namespace

void readAsAGamesMessages(const std::string& text) {
    test::feedTheEditor(exportOfEnemy(), text);
}

void readAsTheEditorsMessages(const std::string& text) {
    const std::string complaint = test::feedAGame(exportOfEnemy(), text);
    require(complaint.empty(), "the editor can follow a game, whatever it has asked of it: " + complaint);
}

} // namespace statewick::fuzz
