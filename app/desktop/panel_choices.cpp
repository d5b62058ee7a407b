#include "app/desktop/panel_choices.h"

namespace statewick {

void PanelChoices::setSituation(Situation situation) {
    m_situation = std::move(situation);
    // From here on it comes and goes with its content again.
    if (current().report == usualReport() && !isIdle(usualReport())) {
        current().report.reset();
    }
    // These have nothing to show once the run is over.
    std::optional<DockPanel>& afterRun = m_modes[0].report;
    if (m_situation.isRunning && (afterRun == DockPanel::EventLog || afterRun == DockPanel::Timeline)) {
        afterRun.reset();
    }
}

bool PanelChoices::isIdle(DockPanel panel) const {
    const auto found = m_situation.isIdle.find(panel);
    return found == m_situation.isIdle.end() || found->second;
}

bool PanelChoices::showsOutline() const {
    return m_situation.isIdle.contains(DockPanel::Outline) &&
           current().showsOutline.value_or(showsOutlineInDesign() && !isIdle(DockPanel::Outline));
}

bool PanelChoices::showsOutlineInDesign() const {
    return m_modes[0].showsOutline.value_or(m_hasRoomForOutline);
}

DockPanel PanelChoices::usualReport() const {
    return m_situation.isRunning ? DockPanel::EventLog : DockPanel::Problems;
}

std::optional<DockPanel> PanelChoices::report() const {
    const Mode& mode = current();
    if (mode.report && m_situation.isIdle.contains(*mode.report)) {
        return mode.report;
    }
    return mode.isUsualReportClosed || isIdle(usualReport()) ? std::nullopt : std::optional(usualReport());
}

void PanelChoices::open(DockPanel panel) {
    Mode& mode = current();
    if (panel == DockPanel::Outline) {
        mode.showsOutline = showsOutline() ? mode.showsOutline : true;
    } else if (panel == DockPanel::Side) {
        mode.isSideClosed = false;
    } else if (panel == usualReport()) {
        mode.isUsualReportClosed = false;
        mode.report = isIdle(panel) ? std::optional(panel) : std::nullopt;
    } else {
        mode.report = panel;
    }
}

void PanelChoices::close(DockPanel panel) {
    Mode& mode = current();
    if (panel == DockPanel::Outline) {
        mode.showsOutline = isIdle(panel) ? std::nullopt : std::optional(false);
    } else if (panel == DockPanel::Side) {
        mode.isSideClosed = true;
    } else {
        mode.isUsualReportClosed = mode.isUsualReportClosed || !isIdle(usualReport());
        mode.report.reset();
    }
}

QVariantList PanelChoices::stored() const {
    QVariantList modes;
    for (const Mode& mode : m_modes) {
        QVariantMap keys{{"sideClosed", mode.isSideClosed}, {"reportsClosed", mode.isUsualReportClosed}};
        if (mode.showsOutline) {
            keys.insert("outline", *mode.showsOutline);
        }
        modes.append(keys);
    }
    return modes;
}

void PanelChoices::restore(const QVariantList& stored) {
    for (std::size_t mode = 0; mode < m_modes.size(); ++mode) {
        const QVariantMap keys = stored.value(static_cast<qsizetype>(mode)).toMap();
        m_modes[mode] = {keys.contains("outline") ? std::optional(keys["outline"].toBool()) : std::nullopt,
                         keys["sideClosed"].toBool(), keys["reportsClosed"].toBool(), std::nullopt};
    }
}

} // namespace statewick
