#include "editor/world/world_page.h"

#include "editor/canvas/canvas.h"
#include "editor/widgets/controls.h"
#include "editor/world/agent_table.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace statewick {

WorldPage::WorldPage(WorldStage& stage)
    : m_commands(stage, *this), m_grid(new WorldGrid(stage, m_commands)),
      m_chart(new AgentChart(stage, m_commands)), m_side(new QTabWidget) {
    auto* table = new AgentTable(stage, m_commands);
    m_side->tabBar()->setAccessibleName(tr("Beside the grid"));
    m_side->addTab(table, tr("Agents"));
    m_side->addTab(m_chart, tr("Live chart"));
    m_side->setCornerWidget(makeCorner(*table));
    m_side->setMinimumWidth(160);
    addWidget(m_grid);
    addWidget(m_side);
    setChildrenCollapsible(false);
    setSizes({1000, 1150});
    setFocusProxy(m_grid);
    connect(&m_commands, &WorldCommands::liveChartWanted, this,
            [this] { m_side->setCurrentWidget(m_chart); });
    connect(&stage.simulator, &RunControl::stopped, this, [this, table] { m_side->setCurrentWidget(table); });
}

/// They use the commands, which would go first.
WorldPage::~WorldPage() {
    delete m_side;
    delete m_grid;
}

QWidget* WorldPage::makeCorner(AgentTable& table) {
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Search the agents"));
    search->setPlaceholderText(tr("Search"));
    search->setProperty("compact", true);
    search->setFixedWidth(112);
    QToolButton* edit = iconButton("design", tr("Edit this chart, while the world runs on"));
    edit->setText(tr("Edit"));
    edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* corner = new QWidget;
    auto* line = new QHBoxLayout(corner);
    line->setContentsMargins(0, 1, 6, 2);
    line->addWidget(search);
    line->addWidget(edit);
    const auto follow = [this, search, edit] {
        search->setHidden(showsChart());
        edit->setHidden(!showsChart() || !m_chart->canvas());
    };
    connect(m_side, &QTabWidget::currentChanged, corner, follow);
    connect(m_chart, &AgentChart::chartChanged, corner, follow);
    connect(search, &QLineEdit::textChanged, &table, &AgentTable::setSearch);
    connect(edit, &QToolButton::clicked, &m_commands, &WorldCommands::openChart);
    follow();
    return corner;
}

bool WorldPage::showsChart() const {
    return m_side->currentWidget() == m_chart;
}

Canvas* WorldPage::focusedCanvas() const {
    return m_chart->canvas() && m_chart->canvas()->hasFocus() ? m_chart->canvas() : nullptr;
}

void WorldPage::zoomBy(double factor) {
    return focusedCanvas() ? focusedCanvas()->zoomBy(factor) : m_grid->zoomBy(factor);
}

void WorldPage::fitAll() {
    return focusedCanvas() ? focusedCanvas()->fitAll() : m_grid->fitAll();
}

} // namespace statewick
