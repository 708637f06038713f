"""Says in a few words why a play does or does not fit."""

from scorekeeper.themes.witness import Finding

_NEAR = 0.2  # the cosine from which a play is at least associated with its theme


def reason(finding: Finding, fits: bool) -> str:
    reading, why = finding.reading, _why(finding, fits)
    return f"{reading.language} for {reading.meaning.upper()}, {why}" if reading.language else why


def _why(finding: Finding, fits: bool) -> str:
    evidence = finding.evidence
    is_near = max(evidence.nearest_word, evidence.whole_phrase) >= _NEAR
    if fits:
        if evidence.is_kind:
            return f"{'a named' if evidence.is_name else 'a kind of'} {finding.kind}"
        if evidence.is_defined_by:
            return "the theme is in its definition"
        return "close in meaning" if is_near else "loosely linked"
    if evidence.is_opposite:
        return "the opposite"
    if evidence.is_sibling and is_near:
        return f"not a kind of {finding.kind}"
    if evidence.is_unknown:
        return "no word that the judge knows"
    return "only associated" if is_near else "no link found"
