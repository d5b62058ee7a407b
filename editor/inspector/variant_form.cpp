#include "editor/inspector/common_fields.h"

#include "core/base/text.h"
#include "core/chart/edits/tuning_edits.h"
#include "editor/assist/code_context.h"
#include "editor/display/element_display.h"

namespace statewick {

void fillVariantForm(ChartForm& form, int index) {
    ChartDocument& document = form.document();
    const auto exists = [&document, index] {
        return std::cmp_less(index, document.chart().variants->size());
    };
    const auto write = [&document, exists, index](const Variant& changed) {
        Result<Chart> chart = withVariantRenamed(document.chart(), index, changed.name);
        if (chart && exists()) {
            chart->variants.edit()[index] = changed;
        }
        return chart;
    };
    const Subject<Variant> variant{
        [&document, exists, index] { return exists() ? (*document.chart().variants)[index] : Variant(); },
        write};

    form.addNote(variantExplanation());
    form.addText({Form::tr("Name"), "name"}, Form::Text::Name,
                 variant.custom<std::string>(
                     [](const Variant& part) { return part.name; },
                     [](Variant& part, const std::string& name) { part.name = trimmed(name); }));
    form.addCommand({Form::tr("Tune its values"), {}, Form::tr("Goes to its column of the tuning table.")},
                    "variant", {}, [&document, index](QWidget&) {
                        emit CodeContext::of(document).placeWanted({Element::variant(index), "values"});
                    });
    addNoteField(form, variant.bind(&Variant::note));
    addUnknownKeys(form, variant.bind(&Variant::unknown));
}

} // namespace statewick
