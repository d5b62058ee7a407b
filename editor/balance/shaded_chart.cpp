#include "editor/balance/shaded_chart.h"

#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "editor/canvas/canvas.h"
#include "editor/gestures/workbench.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QLabel>

#include <cmath>

namespace statewick {

struct ShadedChart::Shown {
    explicit Shown(const ChartFile& file)
        : written(file.chart), document(ChartFile{withMissingPlaced(file.chart), file.path}),
          canvas(document) {}

    Chart written;
    ChartDocument document;
    Canvas canvas;
};

ShadedChart::ShadedChart(const LiveBalance& balance)
    : m_balance(balance),
      m_message(plainLabel(
          tr("Here the chart is shaded by where its runs spend their time. An export cannot be drawn."),
          "muted")) {
    m_message->setAlignment(Qt::AlignCenter);
    addWidget(m_message);
    connect(&balance, &LiveBalance::changed, this, &ShadedChart::follow);
}

ShadedChart::~ShadedChart() = default;

Canvas* ShadedChart::canvas() const {
    return m_shown ? &m_shown->canvas : nullptr;
}

void ShadedChart::showCase(int index, int chart) {
    m_case = std::max(index, 0);
    m_chart = std::max(chart, 0);
    follow();
}

void ShadedChart::showEvent(QShowEvent* event) {
    QStackedWidget::showEvent(event);
    follow();
}

void ShadedChart::follow() {
    const std::vector<Cast::Member>& charts = m_balance.checked().cast.tested;
    const BalanceResults& results = m_balance.results();
    if (!isVisible() || m_chart >= std::ssize(charts) || m_case >= std::ssize(results.cases) ||
        m_chart >= std::ssize(results.cases[m_case].tallies)) {
        return;
    }
    const auto open = m_balance.openCharts().find(canonicalPath(charts[m_chart].path));
    const std::optional<ChartFile> file =
        open == m_balance.openCharts().end() ? charts[m_chart].file : open->second;
    if (!file) {
        return m_shown.reset();
    }
    if (!m_shown || m_shown->written != file->chart) {
        m_shown = std::make_unique<Shown>(*file);
        m_shown->canvas.setAccessibleName(tr("Shaded chart"));
        // Nothing is lit, but the chart stays locked.
        m_shown->canvas.setRunOverlay(RunOverlay());
        m_shown->canvas.bench().debugNoteOf = [this](const Id& id) {
            return m_notes.contains(id) ? m_notes.at(id) : QString();
        };
        setCurrentIndex(addWidget(&m_shown->canvas));
    }
    shade(*results.plan->cases[m_case].charts()[m_chart], results.cases[m_case].tallies[m_chart]);
}

void ShadedChart::shade(const Definition& definition, const Tally& tally) {
    DebugMarks marks;
    m_notes.clear();
    for (StateIndex state = rootState + 1; state < definition.tree.size(); ++state) {
        const Id& id = definition.states[state].id;
        const QString time = toQString(shareText(tally.timeShare(state)));
        m_notes[id] = tr("Active for %1 of the time, and entered in %2 of the runs.")
                          .arg(time, toQString(shareText(tally.visitedShare(state))));
        if (tally.visits[state] > 0) {
            marks.heat[id] = {std::sqrt(tally.timeShare(state)), time};
        }
    }
    // The sources of a multi-from share an id.
    std::unordered_map<Id, double> timesARun;
    double most = 0;
    for (std::size_t index = 0; index < definition.transitions.size(); ++index) {
        double& times = timesARun[definition.transitions[index].id];
        times += static_cast<double>(tally.taken[index]) /
                 static_cast<double>(std::max<std::int64_t>(tally.runs, 1));
        most = std::max(most, times);
    }
    for (const auto& [id, times] : timesARun) {
        const QString number =
            times >= 100 ? toQString(numberText(std::round(times))) : QString::number(times, 'g', 2);
        m_notes[id] = times > 0 ? tr("Taken %1 times in an average run.").arg(number) : tr("Never taken.");
        if (times > 0) {
            marks.heat[id] = {std::sqrt(times / most), number + "×"};
        }
    }
    m_shown->canvas.setDebugMarks(std::move(marks));
}

} // namespace statewick
