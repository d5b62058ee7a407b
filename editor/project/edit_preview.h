#pragma once

#include "core/project/project_edit.h"

#include <QString>

class QWidget;

namespace statewick {

/// What to ask before an edit to several files.
struct EditQuestion {
    QString title;
    QString explanation;
    /// The text of the button that makes the edit.
    QString verb;
    /// Files are named as seen from here.
    std::string folder;
    /// What the field for a name starts with. Without one there is no field.
    std::optional<QString> name;
    /// It runs on another thread as the user types, so it must own all that it touches.
    std::function<Result<ProjectEdit>(const std::string& name)> plan;
};

struct AgreedEdit {
    ProjectEdit edit;
    QString name;
};

/// Shows every place that would change, or why the edit cannot be made. Nothing unless the user agrees.
std::optional<AgreedEdit> previewEdit(QWidget& window, const EditQuestion& question);

} // namespace statewick
