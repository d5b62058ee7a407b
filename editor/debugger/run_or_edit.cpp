#include "editor/debugger/run_or_edit.h"

#include "editor/debugger/run_control.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace statewick {
namespace {

/// The tabs of the side panel, and its pages.
enum SidePage { RunPage, EditPage };

} // namespace

RunOrEdit::RunOrEdit(const RunControl& simulator, QWidget* controls, QWidget* inspector)
    : m_simulator(simulator), m_modes(new QTabBar), m_pages(new QStackedWidget) {
    m_modes->setAccessibleName(tr("Run or edit"));
    m_modes->addTab(tr("Run"));
    m_modes->addTab(tr("Edit"));
    m_modes->setTabToolTip(EditPage, plainToolTip(tr("Edit while the run goes on")));
    m_pages->addWidget(controls);
    m_pages->addWidget(inspector);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_modes);
    column->addWidget(m_pages);
    connect(m_modes, &QTabBar::currentChanged, this, [this](int tab) { setEditing(tab == EditPage); });
    connect(&simulator, &RunControl::started, this, [this] { setEditing(m_isEditing); });
    connect(&simulator, &RunControl::stopped, this, [this] { setEditing(false); });
    setEditing(false);
}

bool RunOrEdit::isLocked() const {
    return m_simulator.isOn() && !m_isEditing;
}

void RunOrEdit::setEditing(bool isEditing) {
    m_isEditing = isEditing && m_simulator.isOn();
    const QSignalBlocker notAChoice(m_modes);
    m_modes->setVisible(m_simulator.isOn());
    m_modes->setCurrentIndex(m_isEditing ? EditPage : RunPage);
    m_pages->setCurrentIndex(isLocked() ? RunPage : EditPage);
    emit modeChanged();
}

} // namespace statewick
