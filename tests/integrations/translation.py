from modeltranslation.translator import translator

from .models import InColumns

translator.register(InColumns, fields=["title", "body", "summary"])
