#include "editor/game/game_link.h"

#include "core/base/text.h"
#include "editor/debugger/debugger.h"
#include "editor/debugger/simulator.h"
#include "editor/document/live_check.h"
#include "editor/widgets/qt_strings.h"

#include <QApplication>

namespace statewick {

GameLink::GameLink() {
    m_polls.setInterval(std::chrono::milliseconds(16));
    connect(&m_polls, &QTimer::timeout, this, &GameLink::poll);
}

GameLink::~GameLink() {
    m_watch.reset();
}

std::optional<Error> GameLink::start(const GameHub::Options& options) {
    stop();
    Result<std::unique_ptr<GameHub>> hub = GameHub::listen(options, *this);
    if (!hub) {
        return hub.error();
    }
    m_options = options;
    m_hub = std::move(*hub);
    std::ranges::for_each(m_tabs, [](const auto& tab) { tab->setLinked(true); });
    m_polls.start();
    refresh();
    return std::nullopt;
}

void GameLink::stop() {
    m_polls.stop();
    m_wanted.reset();
    m_watch.reset();
    m_hub.reset();
    m_news = {};
    std::ranges::for_each(m_tabs, [](const auto& tab) { tab->setLinked(false); });
    refresh();
}

void GameLink::addChart(Debugger& debugger) {
    LinkedTab& tab = *m_tabs.emplace_back(std::make_unique<LinkedTab>(debugger));
    tab.setLinked(isOn());
    connect(&tab, &LinkedTab::edited, this, [this, &tab] { sendEdit(tab); });
    connect(&debugger.simulator(), &RunControl::breakpointsChanged, &tab, [this] { sendStops(); });
    connect(&debugger.check(), &LiveCheck::finished, &tab, [this] { m_shownRevision = 0; });
    sendStops();
}

void GameLink::removeChart(const Debugger& debugger) {
    if (m_watch && &m_watch->simulator() == &debugger.simulator()) {
        m_watch.reset();
    }
    std::erase_if(m_tabs, [&debugger](const auto& tab) { return &tab->debugger() == &debugger; });
    m_shownRevision = 0;
    sendStops();
}

void GameLink::setShownChart(const Debugger* debugger) {
    if (std::exchange(m_shown, debugger) != debugger) {
        m_shownRevision = 0;
    }
}

LinkedTab* GameLink::shownChart() const {
    const auto found =
        std::ranges::find_if(m_tabs, [this](const auto& tab) { return &tab->debugger() == m_shown; });
    return found == m_tabs.end() ? nullptr : found->get();
}

void GameLink::sendShownChart() {
    LinkedTab* tab = shownChart();
    if (!tab || !tab->differs()) {
        return;
    }
    tab->claimWhatItCounts();
    sendEdit(*tab);
}

void GameLink::sendEdit(const LinkedTab& tab) {
    m_news = {};
    m_editHasMachines =
        std::ranges::any_of(games(), [&tab](const LinkedGame* game) { return tab.isRunIn(*game); });
    std::ranges::for_each(games(), [&tab](LinkedGame* game) { tab.sendTo(*game); });
}

LinkedTab* GameLink::tabOf(const Definition& chart) const {
    auto found = std::ranges::find_if(m_tabs, [&chart](const auto& tab) { return tab->isChartOf(chart); });
    if (found == m_tabs.end()) {
        found = std::ranges::find_if(m_tabs, [&chart](const auto& tab) { return tab->hasIdOf(chart); });
    }
    return found == m_tabs.end() ? nullptr : found->get();
}

void GameLink::watch(LinkedGame& game, int machine) {
    if (!m_watch || &m_watch->game() != &game || m_watch->number() != machine) {
        m_wanted = {&game, machine};
    }
    for (const std::unique_ptr<LinkedTab>& tab : m_tabs) {
        if (!m_wanted && &tab->debugger().simulator() == &m_watch->simulator()) {
            emit watchBegun(tab->debugger());
        }
    }
}

bool GameLink::canShowFault() const {
    const LinkedMachine* machine = m_watch ? m_watch->game().find(m_watch->number()) : nullptr;
    return machine && !machine->faultRecording.empty();
}

void GameLink::showFault() {
    const auto tab = std::ranges::find_if(m_tabs, [this](const auto& each) {
        return canShowFault() && &each->debugger().simulator() == &m_watch->simulator();
    });
    if (tab != m_tabs.end()) {
        // The game may go while it is played.
        const std::string recording = m_watch->game().find(m_watch->number())->faultRecording;
        Debugger& debugger = (*tab)->debugger();
        emit watchBegun(debugger);
        debugger.replay(recording);
    }
}

void GameLink::beginWantedWatch() {
    const LinkedMachine* machine = m_wanted->game->find(m_wanted->machine);
    if (!machine) {
        return m_wanted.reset();
    }
    const std::shared_ptr<const Program> chart = machine->chart->program;
    const Definition& definition = chart->definition();
    LinkedTab* tab = tabOf(definition);
    if ((!tab || !tab->isChartOf(definition)) && !std::exchange(m_wanted->wasSought, true)) {
        tell(tr("Open the chart %1 to watch this machine.").arg(toQString(definition.name)));
        // Anything may happen while the window looks, so the next poll goes on.
        emit chartWanted(definition.id, definition.name);
    } else if (tab) {
        const Wanted wanted = *std::exchange(m_wanted, std::nullopt);
        m_news = wanted.wasSought ? News() : m_news;
        // The run of the machine before would look like a game's.
        if (m_watch && &m_watch->simulator() != &tab->debugger().simulator()) {
            m_watch->simulator().stop();
        }
        m_watch.emplace(*wanted.game, wanted.machine, tab->debugger().simulator(), wanted.hasHit);
        sendStops();
        emit watchBegun(tab->debugger());
        refresh();
    }
}

void GameLink::setRecordsAll(bool records) {
    m_recordsAll = records;
    std::ranges::for_each(games(), [records](LinkedGame* game) { game->recordAll(records); });
}

void GameLink::setStopsAny(bool stops) {
    m_stopsAny = stops;
    sendStops();
}

bool GameLink::isPaused() const {
    return std::ranges::any_of(games(), &LinkedGame::isPaused);
}

void GameLink::setPaused(bool isPaused) {
    std::ranges::for_each(games(), [isPaused](LinkedGame* game) { game->setPaused(isPaused); });
}

void GameLink::sendStops(LinkedGame& game) const {
    std::vector<LinkedGame::Stops> stops;
    for (const std::unique_ptr<LinkedTab>& tab : m_tabs) {
        const Simulator& simulator = tab->debugger().simulator();
        if (m_stopsAny || (m_watch && &m_watch->game() == &game && &m_watch->simulator() == &simulator)) {
            // A chart and its copy have one id, and a game heeds one entry for a machine.
            const Id& id = tab->debugger().document().chart().id;
            const auto same = std::ranges::find(stops, id, &LinkedGame::Stops::chartId);
            LinkedGame::Stops& entry =
                same != stops.end()
                    ? *same
                    : stops.emplace_back(LinkedGame::Stops{id, m_stopsAny ? 0 : m_watch->number(), {}});
            std::ranges::copy(simulator.breakpoints(), std::back_inserter(entry.breakpoints));
        }
    }
    game.setStops(stops);
}

void GameLink::sendStops() const {
    std::ranges::for_each(games(), [this](LinkedGame* game) { sendStops(*game); });
}

void GameLink::tell(const QString& text, bool isTrouble) {
    m_news = {text, isTrouble};
    m_shownRevision = 0;
}

void GameLink::poll() {
    std::ranges::for_each(m_tabs, [](const auto& tab) { tab->followEdits(); });
    m_hub->poll();
    if (m_watch && (!m_watch->show() || !m_watch->game().find(m_watch->number()))) {
        m_watch->end(tr("The game has dropped this machine. The run goes on here."));
        m_watch.reset();
        m_shownRevision = 0;
        sendStops();
    }
    // Where the watched machine has hit a breakpoint in the same frame, its longer log is worth more. Another
    // game's hit waits for its turn.
    const bool isSecondHit = m_wanted && m_wanted->hasHit && m_watch && m_watch->isAtABreakpoint();
    if (isSecondHit && m_wanted->game == &m_watch->game()) {
        m_wanted.reset();
    }
    // A dialog or a menu is about the run that was shown when it opened.
    if (m_wanted && !isSecondHit && !QApplication::activeModalWidget() &&
        !QApplication::activePopupWidget()) {
        beginWantedWatch();
    }
    // Faster than this, a list cannot be read.
    constexpr int refreshMilliseconds = 200;
    std::uint64_t revision = 1;
    std::ranges::for_each(games(), [&revision](const LinkedGame* game) {
        revision += game->revision() + game->silence().count();
    });
    if (revision != m_shownRevision && m_sinceRefresh.hasExpired(refreshMilliseconds)) {
        m_shownRevision = revision;
        refresh();
    }
}

void GameLink::refresh() {
    m_sinceRefresh.start();
    if (LinkedTab* tab = shownChart()) {
        tab->follow(games());
    }
    emit changed();
}

void GameLink::greeted(LinkedGame& game) {
    tell({});
    game.recordAll(m_recordsAll);
    sendStops(game);
}

void GameLink::recorded(LinkedGame& game, std::string_view lines, bool isWhole) {
    if (m_watch && &m_watch->game() == &game) {
        m_watch->take(lines, isWhole);
    }
}

void GameLink::hit(LinkedGame& game, int machine) {
    if (!m_watch || &m_watch->game() != &game || m_watch->number() != machine) {
        m_wanted = {.game = &game, .machine = machine, .hasHit = true};
    }
}

void GameLink::faulted(LinkedGame& game, int machine, std::string_view /*recording*/) {
    tell(tr("%1 has a fault: %2")
             .arg(titleOfMachine(*game.find(machine), machine), toQString(game.find(machine)->fault)),
         true);
}

void GameLink::reloaded(LinkedGame& /*game*/, const std::vector<std::string>& losses,
                        const std::string& error) {
    constexpr std::size_t mostTold = 3;
    if (!error.empty()) {
        tell(tr("The game keeps its old chart: %1").arg(toQString(error)), true);
    } else if (!losses.empty()) {
        const std::vector some(
            losses.begin(), losses.begin() + static_cast<std::ptrdiff_t>(std::min(losses.size(), mostTold)));
        const QString more =
            losses.size() > mostTold ? tr("; and %1 more").arg(losses.size() - mostTold) : QString();
        tell(tr("The game has the edit, but %1%2.").arg(toQString(join(some, "; ")), more), true);
        m_news.details = more.isEmpty() ? QString() : toQString(join(losses, "\n"));
    } else if (m_news.text.isEmpty()) {
        tell(m_editHasMachines ? tr("The game has the edit.")
                               : tr("No machine runs this chart now. An open chart that includes it gets the "
                                    "edit when you save."));
    }
}

void GameLink::left(LinkedGame& game, const std::string& trouble) {
    if (m_watch && &m_watch->game() == &game) {
        m_watch->show();
        m_watch->end(tr("The link to the game has ended. The run goes on here."));
        m_watch.reset();
    }
    m_wanted = m_wanted && m_wanted->game == &game ? std::nullopt : m_wanted;
    const QString who = game.name().empty() ? tr("A program") : toQString(game.name());
    tell(trouble.empty() ? tr("%1 has gone.").arg(who)
                         : tr("%1 was turned away: %2.").arg(who, toQString(trouble)),
         !trouble.empty());
    refresh();
}

} // namespace statewick
