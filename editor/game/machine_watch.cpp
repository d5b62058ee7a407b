#include "editor/game/machine_watch.h"

#include "editor/debugger/simulator.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {

QString titleOfMachine(const LinkedMachine& machine, int number) {
    return toQString(machine.name) + " #" + QString::number(number);
}

MachineWatch::MachineWatch(LinkedGame& game, int machine, Simulator& simulator, bool seeksHit)
    : m_game(game), m_number(machine), m_simulator(simulator), m_seeksHit(seeksHit),
      m_title(titleOfMachine(*game.find(machine), machine)) {
    game.watch(machine);
}

MachineWatch::~MachineWatch() {
    end({});
    m_game.watch(0);
}

bool MachineWatch::isFollowed() const {
    return m_simulator.watched() == this;
}

bool MachineWatch::isAtABreakpoint() const {
    return isFollowed() && !m_simulator.session().pauseReason().empty();
}

void MachineWatch::end(const QString& remark) {
    if (isFollowed()) {
        m_simulator.stopFollowing(remark);
    }
}

void MachineWatch::take(std::string_view lines, bool isWhole) {
    if (isWhole) {
        // What came before may be of another version of the chart.
        show();
    }
    FollowedRun::Update update = m_run.read(m_game.find(m_number)->chart, lines, isWhole);
    if (update.hasParted) {
        m_game.resync();
    }
    if (m_unshown) {
        std::ranges::move(update.inputs, std::back_inserter(m_unshown->inputs));
        m_unshown->hasParted = m_unshown->hasParted || update.hasParted;
    } else {
        m_unshown = std::move(update);
    }
}

bool MachineWatch::show() {
    using StopAt = Session::StopAt;
    const std::optional<FollowedRun::Update> update = std::exchange(m_unshown, std::nullopt);
    if (m_hasBegun && !isFollowed()) {
        return false;
    }
    if (update) {
        const StopAt stop = !update->isAfresh                  ? StopAt::FirstHit
                            : std::exchange(m_seeksHit, false) ? StopAt::LastHit
                                                               : StopAt::End;
        m_hasBegun = true;
        // A game cannot judge a condition, so it hears of that hit from here.
        if (m_simulator.follow(*this, m_run, *update, stop) && stop == StopAt::FirstHit) {
            setPaused(true);
        }
    }
    if (std::exchange(m_wasPaused, isPaused()) != isPaused() && m_hasBegun) {
        const bool hasGoneOn = !isPaused() && isAtABreakpoint();
        hasGoneOn ? m_simulator.seek(m_simulator.session().end()) : m_simulator.refresh();
    }
    return true;
}

void MachineWatch::setOverride(const std::string& query, const std::optional<Value>& answer) {
    m_overrides.erase(query);
    if (answer) {
        m_overrides.emplace(query, *answer);
    }
    m_game.setOverrides(m_overrides);
}

} // namespace statewick
