<?xml version="1.0" encoding="UTF-8"?>
<ruleset xmlns="http://pmd.sourceforge.net/ruleset/2.0.0" name="growth">
  <description>Powers and shifts.</description>
  <rule name="Growth" language="java" message="growth" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties>
      <property name="xpath" value="//MethodCall[@MethodName = 'pow'] | //InfixExpression[@Operator = '&lt;&lt;']"/>
    </properties>
  </rule>
</ruleset>
