#include "tests/link/test_editor.h"

#include "core/base/text.h"
#include "core/debug/watch.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

namespace statewick::test {

bool pollUntil(const std::function<void()>& poll, const std::function<bool()>& isTrue) {
    for (const QDeadlineTimer deadline(std::chrono::seconds(40)); !isTrue(); poll()) {
        if (deadline.hasExpired()) {
            return false;
        }
        QCoreApplication::processEvents();
    }
    return true;
}

TestEditor::TestEditor(const GameHub::Options& options) {
    Result<std::unique_ptr<GameHub>> hub = GameHub::listen(options, *this);
    if (!hub) {
        qFatal("%s", hub.error().message.c_str());
    }
    m_hub = std::move(*hub);
}

bool TestEditor::waitFor(const std::function<bool()>& isTrue) {
    return pollUntil([this] { m_hub->poll(std::chrono::milliseconds(5)); }, isTrue);
}

int TestEditor::numberOf(std::string_view machine) {
    for (const auto& [number, each] : game() ? game()->machines() : std::map<int, LinkedMachine>()) {
        if (each.name == machine) {
            return number;
        }
    }
    return 0;
}

std::string TestEditor::listedStatesOf(std::string_view machine) {
    const LinkedMachine* found = game() ? game()->find(numberOf(machine)) : nullptr;
    std::vector<std::string> paths;
    for (const StateIndex leaf : found ? found->leaves : std::vector<StateIndex>()) {
        paths.push_back(found->definition().tree.path(leaf));
    }
    return join(paths, ", ");
}

bool TestEditor::holds(const std::string& condition) const {
    if (!m_reader || m_reader->view().machine().status() == Status::NotStarted) {
        return false;
    }
    const Result<Value> value = Watch(condition, Type::Bool).valueIn(m_reader->view());
    return value && value->asBool();
}

void TestEditor::recorded(LinkedGame& game, std::string_view more, bool isWhole) {
    if (isWhole) {
        lines.clear();
        m_reader.emplace(game.find(game.watched())->chart->program);
    }
    lines += more;
    hasParted = m_reader->read(more).hasParted || hasParted;
}

void TestEditor::reloaded(LinkedGame& /*game*/, const std::vector<std::string>& losses,
                          const std::string& error) {
    reloads.push_back(join(losses, "; ") + error);
}

} // namespace statewick::test
