// A million events through the real window: what each costs, and what a frame and a rewind cost afterwards.
#include "app/desktop/main_window.h"
#include "editor/debugger/log_view.h"
#include "editor/debugger/timeline_view.h"
#include "editor/theme/theme.h"
#include "tests/bench/canvas/canvas_bench.h"
#include "tests/editor/support/input.h"

#include <QApplication>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <random>

namespace statewick::bench {
namespace {

constexpr int eventsInAll = 1'000'000;
constexpr int stretches = 10;
constexpr int eventsPerBatch = 1000;
constexpr int timedFrames = 300;

class DebuggerBench {
public:
    DebuggerBench() {
        test::showAndActivate(&m_window);
        m_window.openFile(STATEWICK_WORKLOAD_DIR "/npc.fsm.json");
        m_window.setSimulating(true);
    }

    void sendAll() {
        fmt::print("   events  µs an event  rows kept  journal MB  peak MB\n");
        for (int stretch = 1; stretch <= stretches; ++stretch) {
            double milliseconds = 0;
            for (int sent = 0; sent < eventsInAll / stretches; sent += eventsPerBatch) {
                const std::vector<Input> inputs = randomEvents(eventsPerBatch);
                milliseconds += millisecondsOf([&] { simulator().perform(inputs); });
                QCoreApplication::processEvents();
            }
            const Journal& journal = simulator().session().journal();
            fmt::print("{:9} {:12.2f} {:10} {:11.1f} {:8.0f}\n", stretch * (eventsInAll / stretches),
                       milliseconds * 1000 * stretches / eventsInAll, journal.entries().size(),
                       static_cast<double>(journal.bytes()) / (1 << 20), peakMegabytes());
        }
    }

    void measureWith(Docks::Panel panel, const char* name, QWidget& viewport) {
        m_window.docks().focus(panel);
        QCoreApplication::processEvents();
        show("a frame with an event", name,
             timeFrames(viewport, timedFrames, [this](int) { simulator().perform(randomEvents(1)); }));
        show("a rewind to any row, with its frame", name, timeFrames(viewport, timedFrames, [this](int) {
                 const std::deque<Journal::Entry>& entries = simulator().session().journal().entries();
                 simulator().seek(entries[m_random() % entries.size()].end);
             }));
        simulator().seek(simulator().session().end());
    }

    void measureFrames() {
        auto& log = *m_window.findChild<LogView*>();
        measureWith(Docks::Panel::EventLog, "log", *log.viewport());
        measureWith(Docks::Panel::Timeline, "timeline", *m_window.findChild<TimelineView*>()->viewport());
        fmt::print("searching all rows: {:.0f} ms\n",
                   millisecondsOf([&] { log.log().setFilter(LogModel::Filter::All, {"absent"}); }));
        fmt::print("peak memory: {:.0f} MB\n", peakMegabytes());
    }

private:
    Simulator& simulator() { return m_window.current().simulator(); }

    static void show(const char* what, const char* panel, const FrameTimes& times) {
        fmt::print("{}, {} shown: {:.1f} ms, worst {:.1f}\n", what, panel, times.median, times.worst);
    }

    std::vector<Input> randomEvents(int count) {
        const std::vector<Definition::Event>& events = simulator().simulation().definition().events;
        std::vector<Input> inputs;
        while (std::ssize(inputs) < count) {
            if (const Definition::Event& event = events[m_random() % events.size()]; !event.isPrivate) {
                inputs.push_back(Input::send(event.name));
                for (const Definition::Field& param : event.params) {
                    inputs.back().arguments.push_back({param.name, param.initialValue()});
                }
            }
        }
        return inputs;
    }

    MainWindow m_window;
    std::mt19937 m_random{1};
};

} // namespace
} // namespace statewick::bench

int main(int argc, char** argv) {
    const QTemporaryDir folder;
    statewick::bench::runOffScreenIn(folder.path());
    QApplication application(argc, argv);
    statewick::applyTheme(application);
    statewick::bench::DebuggerBench bench;
    bench.sendAll();
    bench.measureFrames();
}
