#include "app/desktop/open_balance.h"

#include "app/desktop/example_catalogue.h"
#include "app/desktop/open_chart.h"
#include "editor/balance/balance_form.h"
#include "editor/balance/shaded_chart.h"
#include "editor/canvas/canvas.h"
#include "editor/panels/problem_list.h"
#include "editor/tuning/tuning_panel.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QPushButton>

namespace statewick {

/// A second tuning table of a chart that is open in a tab; or, while it is not, a button that opens it.
class TunedChart : public QWidget {
public:
    TunedChart() : m_column(new QVBoxLayout(this)) {
        m_column->setContentsMargins({});
        m_column->setSpacing(0);
        m_column->addWidget(open, 0, Qt::AlignCenter);
        open->setAccessibleName(open->text());
    }

    void show(OpenChart* chart) {
        if (std::exchange(m_chart, chart) == chart) {
            return;
        }
        if (panel) {
            // A cell commits when it loses the focus, which must happen while it is still whole.
            panel->hide();
            delete std::exchange(panel, nullptr);
        }
        open->setVisible(!chart);
        if (chart) {
            panel = new TuningPanel(chart->document(), chart->check());
            m_column->addWidget(panel->controls(), 0, Qt::AlignLeft);
            m_column->addWidget(panel, 1);
        }
    }

    QPushButton* open = new QPushButton(OpenBalance::tr("Open the chart, to tune it here"));
    TuningPanel* panel = nullptr;

private:
    QVBoxLayout* m_column;
    OpenChart* m_chart = nullptr;
};

OpenBalance::OpenBalance(BalanceFile file)
    : m_document(std::move(file)), m_page(new BalancePage(m_document, m_balance)),
      m_form(new BalanceForm(m_document, m_balance)), m_problems(new ProblemList), m_tuning(new TunedChart) {
    m_form->isAnExample = isAnExample;
    connect(&m_balance, &LiveBalance::checkFinished, this, &OpenBalance::showProblems);
    connect(m_page, &BalancePage::runWanted, this, &OpenBalance::runWanted, Qt::QueuedConnection);
    connect(m_form, &BalanceForm::fileWanted, this, &OpenFile::fileWanted);
    connect(m_tuning->open, &QPushButton::clicked, this, &OpenBalance::chartWanted);
    connect(m_problems, &ProblemList::problemOpened, this, [this](const Problem& problem) {
        if (problem.isInOwnFile) {
            emit panelWanted(DockPanel::Side);
            m_form->focus(problem.place);
        } else {
            emit fileWanted(toQString(problem.file));
        }
    });
}

OpenBalance::~OpenBalance() {
    // A field commits when it loses the focus, which must happen while everything is still whole.
    m_form->hide();
    m_page->hide();
    tune(nullptr);
    m_document.disconnect();
    m_document.undoStack().disconnect();
    for (const QWidget* widget : std::initializer_list<QWidget*>{m_tuning, m_problems, m_form, m_page}) {
        delete widget;
    }
}

OpenFile::Panels OpenBalance::panels() {
    return {{DockPanel::Problems, problemsPanel(m_problems, m_balance.checked().problems)},
            {DockPanel::Tuning, {m_tuning, tr("Tuning")}},
            {DockPanel::Side, {m_form, tr("Balance")}}};
}

void OpenBalance::showProblems() {
    m_problems->showProblems(m_balance.checked().problems);
    emit changed();
}

std::string OpenBalance::chartToTune() const {
    const Cast& cast = m_balance.checked().cast;
    return cast.world ? cast.tested.front().path : m_document.file().pathOf("chart");
}

void OpenBalance::tune(OpenChart* chart) {
    m_tuning->show(chart);
}

void OpenBalance::finishTyping() {
    if (m_tuning->panel) {
        m_tuning->panel->finishTyping();
    }
}

void OpenBalance::zoomBy(double factor) {
    if (Canvas* canvas = m_page->chart().canvas()) {
        canvas->zoomBy(factor);
    }
}

void OpenBalance::fitAll() {
    if (Canvas* canvas = m_page->chart().canvas()) {
        canvas->fitAll();
    }
}

} // namespace statewick
